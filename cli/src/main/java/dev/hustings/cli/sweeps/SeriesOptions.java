package dev.hustings.cli.sweeps;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.cli.options.AlgorithmOptions;
import dev.hustings.cli.options.Assignments;
import dev.hustings.cli.options.OptionLayers;
import dev.hustings.cli.options.ScheduleOptions;
import dev.hustings.files.ScenarioReader;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.network.Network;
import dev.hustings.simulator.Scheduler;
import dev.hustings.sweep.Family;
import dev.hustings.sweep.Series;
import dev.hustings.sweep.Sweep;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say what a sweep runs. Each algorithm, varied setting and count of dead links makes a series. */
final class SeriesOptions {
    private static final Pattern LINK = Pattern.compile("(^|,)\\d+-\\d");

    @Parameters(arity = "1..*", paramLabel = "ALGORITHM", description = "One or more; see 'hustings list'.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--topology",
            paramLabel = "FAMILY",
            description =
                    "ring, unoriented-ring, mesh, chordal, chordal:N:3,8 or complete (default: the algorithm's own).")
    @Nullable
    String topology;

    @Option(
            names = "--dead",
            paramLabel = "COUNTS",
            description = "How many random links are dead, with a series for each count: 0,1,3 or 0..3 or side-1.")
    String dead = "0";

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting of the algorithms that have it, such as lower=n/2+1. May be repeated.")
    List<String> set = new ArrayList<>();

    @Option(
            names = "--vary",
            paramLabel = "KEY=VALUES",
            description = "As --set, with a series for each value: mutation=ring,gossip. May be repeated.")
    List<String> vary = new ArrayList<>();

    @Option(names = "--ids", paramLabel = "ORDER", description = "random (default), ascending or descending.")
    @Nullable
    String ids;

    @Option(names = "--initiators", paramLabel = "WHO", description = "all (default), positions, or random:K.")
    @Nullable
    String initiators;

    @Option(
            names = "--fault",
            paramLabel = "FAULT",
            description = "One fault in every run, as in a scenario file. May be repeated.")
    List<String> faults = new ArrayList<>();

    @Option(names = "--force", description = "Run with knowledge that the algorithm would refuse.")
    boolean force;

    @Mixin
    ScheduleOptions schedule = new ScheduleOptions();

    @Mixin
    AlgorithmOptions algorithms = new AlgorithmOptions();

    List<Series> series() {
        Registry registry = algorithms.registry();
        List<Algorithm<?>> named = names.stream()
                .flatMap(name -> Text.items(name).stream())
                .<Algorithm<?>>map(registry::find)
                .toList();
        Map<String, String> settings = Assignments.parse("--set", set);
        Map<String, String> varied = Assignments.parse("--vary", vary);
        for (String key : varied.keySet()) {
            if (settings.keySet().stream().map(Names::plain).anyMatch(Names.plain(key)::equals)) {
                throw new BadInputException(Text.quoted(key) + " is in both --set and --vary; leave one out");
            }
        }
        Stream.concat(settings.keySet().stream(), varied.keySet().stream()).forEach(key -> requireKnown(key, named));
        List<Series> all = new ArrayList<>();
        for (Algorithm<?> algorithm : named) {
            List<Series> own = List.of(plain(algorithm, registry, settings));
            for (var setting : varied.entrySet()) {
                String key = setting.getKey();
                if (takes(algorithm, key)) {
                    List<String> values = Ranges.values("--vary " + key, setting.getValue());
                    own = branch(own, key, values, (series, value) -> set(series, key, value));
                }
            }
            all.addAll(branch(own, "dead", deadCounts(), SeriesOptions::kill));
        }
        return all;
    }

    private List<String> deadCounts() {
        if (LINK.matcher(dead).find()) {
            throw new BadInputException(
                    "a sweep's --dead takes counts of random links, such as 0,1,3 or 0..3, and not links such as "
                            + Text.quoted(dead));
        }
        return Ranges.values("--dead", dead.replace("random:", ""));
    }

    private static void requireKnown(String key, List<Algorithm<?>> named) {
        if (named.stream().noneMatch(algorithm -> takes(algorithm, key))) {
            List<String> known = named.stream()
                    .flatMap(algorithm -> algorithm.options().keySet().stream())
                    .distinct()
                    .toList();
            throw known.isEmpty()
                    ? new BadInputException(Text.quoted(key) + " was set, but these algorithms take no settings")
                    : Names.unknown("setting", key, known);
        }
    }

    private Series plain(Algorithm<?> algorithm, Registry registry, Map<String, String> settings) {
        Family family =
                topology == null ? Family.usualFor(algorithm.assumptions().shape()) : Family.parse(topology);
        Map<String, @Nullable String> keys = schedule.keys();
        keys.put("ids", ids);
        keys.put("initiators", initiators);
        keys.put("force", force ? "true" : null);
        List<Config> layers = new ArrayList<>();
        layers.add(
                ConfigFactory.parseMap(Map.of("algorithm", algorithm.name(), "topology", "swept"), "the command line"));
        layers.addAll(OptionLayers.of(keys, faults));
        Series series = Series.of(algorithm.name(), size -> {
            Topology swept = Network.of(algorithm, family.of(size)).topology();
            return new ScenarioReader(registry, placeholder -> swept)
                    .read(layers)
                    .scenario();
        });
        for (var setting : settings.entrySet()) {
            series = takes(algorithm, setting.getKey()) ? set(series, setting.getKey(), setting.getValue()) : series;
        }
        series = schedule.scheduler == null ? series : series.withScheduler(Scheduler.parse(schedule.scheduler));
        return schedule.drawn == null ? series : series.withRandomFaults(schedule.kinds());
    }

    /** A series keeps the name of its algorithm unless it needs more to tell it from another. */
    private static List<Series> branch(
            List<Series> stems, String key, List<String> values, BiFunction<Series, String, Series> change) {
        Text.inRange("the number of series", (long) stems.size() * values.size(), 1, Sweep.MOST_ROWS);
        return stems.stream()
                .flatMap(stem -> values.stream()
                        .map(value -> change.apply(stem, value)
                                .named(values.size() == 1 ? stem.name() : stem.name() + " " + key + "=" + value)))
                .toList();
    }

    private static Series set(Series series, String key, String value) {
        Optional<IntToLongFunction> formula = SizeFormula.find(value);
        return series.with(
                key, size -> formula.isPresent() ? Long.toString(formula.get().applyAsLong(size)) : value);
    }

    private static Series kill(Series series, String count) {
        return series.withDeadLinks(SizeFormula.count("a count of dead links", count, 0));
    }

    private static boolean takes(Algorithm<?> algorithm, String key) {
        return algorithm.options().keySet().stream().map(Names::plain).anyMatch(Names.plain(key)::equals);
    }
}
