package dev.hustings.files;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigValue;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.RandomFaults;
import dev.hustings.injection.Plan;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.problem.Result;
import dev.hustings.simulator.Scheduler;
import dev.hustings.topology.Topology;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Reads scenarios written in HOCON. A scenario names its algorithm, which is looked up in a registry; it never makes
 * the reader load a class or fetch anything. Whatever is wrong with it is refused with its file and line.
 */
public final class ScenarioReader {
    private static final int VERSION = 1;
    private static final int MOST_MEGABYTES = 16;
    private static final List<String> KEYS = List.of(
            "version",
            "algorithm",
            "set",
            "topology",
            "ids",
            "initiators",
            "dead",
            "faults",
            "seed",
            "force",
            "engine",
            "scheduler",
            "max-time",
            "max-messages");

    private final Registry registry;
    private final Function<String, Topology> topologies;

    public ScenarioReader(Registry registry) {
        this(registry, Topology::parse);
    }

    /** With another reader of the {@code topology} key, such as one that also opens graph files. */
    public ScenarioReader(Registry registry, Function<String, Topology> topologies) {
        this.registry = registry;
        this.topologies = topologies;
    }

    public Job<?> read(Path file) {
        return read(List.of(load(file)));
    }

    /** A file's keys, not yet checked. */
    public static Config load(Path file) {
        return Hocon.parse(UserFiles.read(file, MOST_MEGABYTES), file.toString());
    }

    /** Reads a scenario from layers of keys. A later layer overrides an earlier one, but adds to its faults. */
    public Job<?> read(List<Config> layers) {
        List<Keys> keys = layers.stream()
                .map(layer -> new Keys(layer.root(), "scenario", KEYS))
                .toList();
        var all = new Layers(keys, layers.get(0).origin().withLineNumber(-1).description());
        all.last("version").read("version", ScenarioReader::requireKnownVersion);
        Algorithm<?> algorithm = all.require("algorithm", registry::find);
        return job(algorithm, all);
    }

    private <R extends Result> Job<R> job(Algorithm<R> named, Layers all) {
        Network<R> network = network(named, all);
        List<Fault> faults = new ArrayList<>();
        all.read("dead", links -> {
                    Fault dead = Faults.dead(Links.parse(links, network.topology()));
                    Plan.resolve(dead, network);
                    return dead;
                })
                .ifPresent(faults::add);
        boolean drawn = false;
        for (Keys layer : all.keys()) {
            for (ConfigValue entry :
                    layer.value("faults").map(ScenarioReader::entries).orElse(List.of())) {
                if (entry.unwrapped() instanceof String word && word.strip().equalsIgnoreCase("random")) {
                    drawn = true;
                } else {
                    faults.add(FaultEntry.read(entry, network));
                }
            }
        }
        var scenario = new Scenario<>(network, faults);
        Optional<Scheduler> scheduler = all.read("scheduler", Scheduler::parse);
        Engine engine = all.read("engine", typed -> Names.find("engine", typed, Engine.class))
                .orElse(scheduler.isPresent() ? Engine.SIM : Engine.ACTORS);
        return new Job<>(drawn ? RandomFaults.addTo(scenario) : scenario, engine, scheduler);
    }

    private <R extends Result> Network<R> network(Algorithm<R> named, Layers all) {
        Algorithm<R> algorithm = named;
        for (Keys layer : all.keys()) {
            for (var setting : layer.entries("set").entrySet()) {
                Algorithm<R> before = algorithm;
                algorithm =
                        Keys.at(setting.getValue(), () -> before.with(setting.getKey(), Keys.text(setting.getValue())));
            }
        }
        Algorithm<R> configured = algorithm;
        Network<R> network = all.require("topology", spec -> {
            Topology topology = topologies.apply(spec);
            return Network.of(configured, topology);
        });
        network = all.change(network, "seed", (it, seed) -> it.withSeed(Text.wholeNumber("a seed", seed)));
        network = all.change(network, "ids", (it, ids) -> it.withIds(checked(Ids.parse(ids), it)));
        network =
                all.change(network, "initiators", (it, who) -> it.withInitiators(Initiators.parse(who, it.topology())));
        network = all.change(network, "force", (it, force) -> Keys.flag(force) ? it.force() : it);
        network = all.change(
                network, "max-time", (it, time) -> it.withHorizon(it.horizon().withTime(Durations.parse(time))));
        return all.change(
                network,
                "max-messages",
                (it, most) -> it.withHorizon(it.horizon().withMessages(Text.wholeNumber("max-messages", most))));
    }

    private static Ids checked(Ids ids, Network<?> network) {
        if (ids instanceof Ids.Listed) {
            ids.assign(network.topology(), network.seed());
        }
        return ids;
    }

    private static List<ConfigValue> entries(ConfigValue faults) {
        return faults instanceof ConfigList list ? list : List.of(faults);
    }

    private static int requireKnownVersion(String typed) {
        if (Text.wholeNumber("version", typed) != VERSION) {
            throw new BadInputException(
                    "this scenario has format version " + typed + ", but this Hustings reads version " + VERSION);
        }
        return VERSION;
    }

    private record Layers(List<Keys> keys, String source) {
        /** The layer that decides this key. */
        Keys last(String key) {
            return keys.stream()
                    .filter(layer -> layer.present().contains(key))
                    .reduce(keys.get(0), (earlier, later) -> later);
        }

        <T> Optional<T> read(String key, Function<String, T> reader) {
            return last(key).read(key, reader);
        }

        <T> T require(String key, Function<String, T> reader) {
            return read(key, reader)
                    .orElseThrow(() -> new BadInputException("the key '" + key + "' is missing").at(source));
        }

        <T> T change(T subject, String key, BiFunction<T, String, T> changer) {
            return last(key).change(subject, key, changer);
        }
    }
}
