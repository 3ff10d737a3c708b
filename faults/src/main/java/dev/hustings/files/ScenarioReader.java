package dev.hustings.files;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigValue;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.algorithm.Situation;
import dev.hustings.election.Election;
import dev.hustings.election.Leader;
import dev.hustings.engine.HeapRoom;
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
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.simulator.Scheduler;
import dev.hustings.topology.Port;
import dev.hustings.topology.Topology;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads scenarios written in HOCON. A scenario's algorithm is looked up in a registry, or chosen; it never makes
 * the reader load a class or fetch anything. Whatever is wrong with it is refused with its file and line.
 */
public final class ScenarioReader {
    private static final int VERSION = 1;
    private static final int MOST_MEGABYTES = 16;

    /** What the parser needs for a list of faults. */
    private static final int HEAP_BYTES_A_BYTE = 100;

    private static final List<String> KEYS = List.of(
            "version",
            "algorithm",
            "set",
            "topology",
            "ids",
            "initiators",
            "dead",
            "knows",
            "dead-links",
            "faults",
            "seed",
            "force",
            "engine",
            "scheduler",
            "max-time",
            "max-messages");

    /** Stands in while the rest of a scenario is read, from which its algorithm is then chosen. It never runs. */
    private static final Algorithm<?> UNCHOSEN =
            Algorithm.named("unchosen", Election.LEADER_PER_COMPONENT).build(new Idle());

    private final Registry registry;
    private final Function<String, Topology> topologies;
    private final @Nullable Function<Situation, Algorithm<?>> chooser;

    /** Takes algorithms from this registry, and topologies as {@link Topology#parse} reads them. */
    public ScenarioReader(Registry registry) {
        this(registry, spec -> Topology.parse(spec, HeapRoom::requireForGraph));
    }

    /** With another reader of the {@code topology} key, such as one that also opens graph files. */
    public ScenarioReader(Registry registry, Function<String, Topology> topologies) {
        this(registry, topologies, null);
    }

    private ScenarioReader(
            Registry registry,
            Function<String, Topology> topologies,
            @Nullable Function<Situation, Algorithm<?>> chooser) {
        this.registry = registry;
        this.topologies = topologies;
        this.chooser = chooser;
    }

    /** A reader that also takes scenarios without an algorithm, and asks this function for one. */
    public ScenarioReader choosingWith(Function<Situation, Algorithm<?>> choice) {
        return new ScenarioReader(registry, topologies, choice);
    }

    /** Reads a UTF-8 file, or throws {@link BadInputException} with the line that is wrong. */
    public Job<?> read(Path file) {
        return read(List.of(load(file)));
    }

    /** A file's keys, not yet checked. */
    public static Config load(Path file) {
        return Hocon.parse(UserFiles.read(file, MOST_MEGABYTES, HEAP_BYTES_A_BYTE), file.toString());
    }

    /** Reads a scenario from layers of keys. A later layer overrides an earlier one, but adds to its faults. */
    public Job<?> read(List<Config> layers) {
        List<Keys> keys = layers.stream()
                .map(layer -> new Keys(layer.root(), "scenario", KEYS))
                .toList();
        var all = new Layers(keys, layers.get(0).origin().withLineNumber(-1).description());
        all.last("version").read("version", ScenarioReader::requireKnownVersion);
        Optional<Algorithm<?>> named = all.read("algorithm", registry::find);
        if (named.isPresent()) {
            return job(configured(named.get(), all), all);
        }
        if (chooser == null) {
            throw all.missing("algorithm");
        }
        Network<?> open = network(UNCHOSEN, all.require("topology", topologies), all);
        Algorithm<?> chosen = chooser.apply(SituationKeys.read(all, planned(open, all)));
        return job(network(chosen, open.topology(), all).withSeed(open.seed()), all);
    }

    private static <R extends Result> Job<R> job(Network<R> network, Layers all) {
        Scenario<R> scenario = planned(network, all);
        boolean drawn = faultEntries(all).anyMatch(ScenarioReader::saysRandom);
        Optional<Scheduler> scheduler = all.read("scheduler", Scheduler::parse);
        Engine engine = all.read("engine", typed -> Names.find("engine", typed, Engine.class))
                .orElse(scheduler.isPresent() ? Engine.SIM : Engine.ACTORS);
        return new Job<>(drawn ? RandomFaults.addTo(scenario) : scenario, engine, scheduler);
    }

    /** The network with the faults that the scenario spells out. */
    private static <R extends Result> Scenario<R> planned(Network<R> network, Layers all) {
        List<Fault> faults = new ArrayList<>();
        all.read("dead", links -> {
                    boolean none =
                            all.last("dead").value("dead").orElseThrow() instanceof ConfigList list && list.isEmpty();
                    Fault dead = Faults.dead(
                            none
                                    ? Links.random(0)
                                    : Links.parse(network.topology().withNames(links), network.layout()));
                    Plan.resolve(dead, network);
                    return dead;
                })
                .ifPresent(faults::add);
        faultEntries(all)
                .filter(entry -> !saysRandom(entry))
                .forEach(entry -> faults.add(FaultEntry.read(entry, network)));
        return new Scenario<>(network, faults);
    }

    private <R extends Result> Network<R> configured(Algorithm<R> named, Layers all) {
        for (String key : SituationKeys.KEYS) {
            all.last(key).value(key).ifPresent(value -> {
                throw Keys.refusal(
                        value,
                        "'" + key + "' is for choosing an algorithm, and " + named.name()
                                + " has its own assumptions; leave out one or the other");
            });
        }
        Network<R> network =
                network(SettingKeys.apply(named, all.settings()), all.require("topology", topologies), all);
        SettingKeys.check(network, named, all.settings());
        return network;
    }

    private static <R extends Result> Network<R> network(Algorithm<R> algorithm, Topology topology, Layers all) {
        Network<R> network = all.require("topology", typed -> Network.of(algorithm, topology));
        network = all.change(network, "seed", (it, seed) -> it.withSeed(Text.wholeNumber("a seed", seed)));
        network = all.change(network, "ids", (it, ids) -> it.withIds(checked(Ids.parse(ids), it)));
        network = all.change(
                network,
                "initiators",
                (it, who) -> it.withInitiators(checked(Initiators.parse(topology.withNames(who), topology), it)));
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

    private static Initiators checked(Initiators initiators, Network<?> network) {
        if (initiators instanceof Initiators.Drawn drawn
                && drawn.count() > network.topology().size()) {
            initiators.choose(network.topology(), network.seed());
        }
        return initiators;
    }

    private static Stream<ConfigValue> faultEntries(Layers all) {
        return all.keys().stream()
                .flatMap(layer -> layer.value("faults").stream())
                .flatMap(faults -> faults instanceof ConfigList list ? list.stream() : Stream.of(faults));
    }

    private static boolean saysRandom(ConfigValue entry) {
        return entry.unwrapped() instanceof String word && word.strip().equalsIgnoreCase("random");
    }

    private static int requireKnownVersion(String typed) {
        if (Text.wholeNumber("version", typed) != VERSION) {
            throw new BadInputException(
                    "this scenario has format version " + typed + ", but this Hustings reads version " + VERSION);
        }
        return VERSION;
    }

    private record Idle() implements Protocol<Idle, Idle, Leader> {
        @Override
        public Idle start(Self self, Effects<Idle, Leader> effects) {
            return this;
        }

        @Override
        public Idle receive(Idle state, Port from, Idle message, Effects<Idle, Leader> effects) {
            return state;
        }
    }
}
