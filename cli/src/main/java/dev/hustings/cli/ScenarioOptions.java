package dev.hustings.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigValueFactory;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.files.Hocon;
import dev.hustings.files.Job;
import dev.hustings.files.ScenarioReader;
import dev.hustings.input.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that describe a scenario. They are the keys of a scenario file, and override those of one. */
final class ScenarioOptions {
    @Parameters(
            index = "0",
            paramLabel = "ALGORITHM|SCENARIO.conf",
            description = "An algorithm (see 'hustings list'), or a scenario file.")
    String subject = "";

    @Option(
            names = "--topology",
            paramLabel = "SPEC",
            description = "ring:N, unoriented-ring:N, mesh:SIDE, chordal:N:3,8 or complete:N.")
    @Nullable
    String topology;

    @Option(
            names = "--ids",
            paramLabel = "IDS",
            description = "random (default), ascending, descending, or a list in position order: 9,1,8.")
    @Nullable
    String ids;

    @Option(
            names = "--dead",
            paramLabel = "LINKS",
            description = "Links dead from the start, by positions from 0: 3-4,7-8 or random:K.")
    @Nullable
    String dead;

    @Option(names = "--initiators", paramLabel = "WHO", description = "all (default), positions, or random:K.")
    @Nullable
    String initiators;

    @Option(
            names = "--fault",
            paramLabel = "FAULT",
            description =
                    "One fault, as in a scenario file: 'cut = 3-4, after-messages = 20, for = 5ms'. May be repeated.")
    List<String> faults = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting of the algorithm, such as lower=6. May be repeated.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--force", description = "Run with knowledge that the algorithm would refuse.")
    boolean force;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Fixes ids and faults, and the simulator's schedule. Always reported.")
    @Nullable
    String seed;

    @Mixin
    AlgorithmOptions algorithms = new AlgorithmOptions();

    /** Reads the scenario. {@code more} holds the values of a command's own options, by key; null ones are left out. */
    Job<?> job(Map<String, @Nullable String> more) {
        Registry registry = algorithms.registry();
        List<Config> layers = new ArrayList<>();
        if (subject.contains(".") || subject.contains("/")) {
            layers.add(ScenarioReader.load(Path.of(subject)));
        } else {
            Algorithm<?> algorithm = registry.find(subject);
            if (topology == null) {
                throw new BadInputException(algorithm.name() + " needs a topology, such as --topology "
                        + algorithm.assumptions().shape().example());
            }
            layers.add(ConfigFactory.parseMap(Map.of("algorithm", subject), "the command line"));
        }
        Map<String, @Nullable String> keys = new HashMap<>(more);
        keys.put("topology", topology);
        keys.put("ids", ids);
        keys.put("dead", dead);
        keys.put("initiators", initiators);
        keys.put("seed", seed);
        keys.put("force", force ? "true" : null);
        keys.forEach((key, value) -> {
            if (value != null) {
                layers.add(ConfigValueFactory.fromAnyRef(value, "--" + key).atKey(key));
            }
        });
        layers.add(ConfigValueFactory.fromMap(settings, "--set").atKey("set"));
        faults.forEach(fault -> layers.add(Hocon.parse(fault, "--fault").atKey("faults")));
        return new ScenarioReader(registry).read(layers);
    }
}
