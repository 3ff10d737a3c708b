package dev.hustings.cli.options;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigValueFactory;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.algorithm.Situation;
import dev.hustings.choice.Advice;
import dev.hustings.choice.Chooser;
import dev.hustings.files.Job;
import dev.hustings.files.ScenarioReader;
import dev.hustings.graphfiles.TopologyFiles;
import dev.hustings.input.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options that describe a scenario. They are the keys of a scenario file, and override those of one. */
public final class ScenarioOptions {
    private static final Pattern TOPOLOGY_FILE =
            Pattern.compile("(?i).*\\.(graphml|gml|dot|gv|csv|tsv|edges|edgelist)");

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ALGORITHM|SCENARIO.conf",
            description =
                    "An algorithm (see 'hustings list'), or a scenario file. With neither, the cheapest safe election is chosen.")
    String subject = "";

    @Option(
            names = "--topology",
            paramLabel = "SPEC|FILE",
            description =
                    "ring:N, unoriented-ring:N, mesh:SIDE, chordal:N:3,8, complete:N, graph:N:0-1,1-2, or a file in GraphML, GML or DOT, or with a list of edges.")
    @Nullable
    String topology;

    @Option(
            names = "--ids",
            paramLabel = "IDS",
            description = "random (default), ascending, descending, or a list in position order: 9,1,8.")
    @Nullable
    public String ids;

    @Option(
            names = "--dead",
            paramLabel = "LINKS",
            description =
                    "Links dead from the start, by positions from 0 (in a file, by node id): 3-4,7-8 or random:K.")
    @Nullable
    public String dead;

    @Option(
            names = "--initiators",
            paramLabel = "WHO",
            description = "all (default), positions or node ids, or random:K.")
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
    List<String> settings = new ArrayList<>();

    @Option(
            names = "--knows",
            paramLabel = "FACTS",
            description =
                    "For choosing an algorithm, what processors know: size (default), neighbours, size,neighbours or nothing."
                            + " Give bounds on the size with --set lower=N and --set upper=N.")
    @Nullable
    String knows;

    @Option(
            names = "--dead-links",
            paramLabel = "KIND",
            description =
                    "For choosing an algorithm, whether a failed send is silent (default on rings and meshes) or reported."
                            + " Allow for more dead links than --dead has with --set t=N.")
    @Nullable
    String deadLinks;

    @Option(names = "--force", description = "Run with knowledge that the algorithm would refuse.")
    boolean force;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Fixes ids and faults, and the simulator's schedule. Always reported.")
    @Nullable
    String seed;

    @Mixin
    public AlgorithmOptions algorithms = new AlgorithmOptions();

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    /** How many dead links the command will try besides the scenario's own, which a chosen algorithm must tolerate. */
    public int furtherDeadLinks;

    /** Reads the scenario. {@code more} holds the values of a command's own options, by key; null ones are left out. */
    public Job<?> job(Map<String, @Nullable String> more) {
        Registry registry = algorithms.registry();
        List<Config> layers = new ArrayList<>();
        boolean inFile = subject.contains(".") || subject.contains("/");
        if (inFile) {
            if (TOPOLOGY_FILE.matcher(subject).matches()) {
                throw new BadInputException(subject + " is a topology and not a scenario; give it after --topology");
            }
            layers.add(ScenarioReader.load(Path.of(subject)));
        } else if (subject.isEmpty()) {
            if (topology == null) {
                throw new BadInputException(
                        "name an algorithm or a scenario file, or give a topology to choose an algorithm for, such as --topology ring:8");
            }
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
        keys.put("knows", knows);
        keys.put("dead-links", deadLinks);
        keys.put("seed", seed);
        keys.put("force", force ? "true" : null);
        layers.addAll(OptionLayers.of(keys, faults));
        layers.add(ConfigValueFactory.fromMap(Assignments.parse("--set", settings), "--set")
                .atKey("set"));

        Path folder = Path.of(inFile && topology == null ? subject : "").resolveSibling("");
        return new ScenarioReader(registry, typed -> TopologyFiles.parse(typed, folder))
                .choosingWith(this::choose)
                .read(layers);
    }

    /** The choice goes to standard error, so that a JSON result stays one object. */
    private Algorithm<?> choose(Situation situation) {
        long most = Math.min(
                (long) situation.deadLinks() + furtherDeadLinks,
                situation.topology().linkCount());
        Advice.Use advice = Chooser.choose(
                        situation.tolerating((int) Math.min(most, Integer.MAX_VALUE), situation.deadLinksAre()))
                .orElseThrow();
        requireNonNull(command)
                .commandLine()
                .getErr()
                .println("hustings: chose " + advice.algorithm().name() + ": " + advice.reason());
        return advice.algorithm();
    }
}
