package dev.hustings.engine;

import static java.util.Objects.requireNonNull;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Assumptions;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.network.Network;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Protocol;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Served;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** A network with its ids drawn, its knowledge checked and its protocol built. Immutable. */
public final class Setup<R extends Result> {
    private static final long UNBOUNDED_HORIZON = 10_000_000;

    private final Network<R> network;
    private final Lineup lineup;
    private final Lineup judged;
    private final Problem<?, R> problem;
    private final Protocol<Object, Object, Object> protocol;
    private final Tolerance tolerance;
    private final Set<String> unmet = new LinkedHashSet<>();
    private final OptionalLong bound;

    /**
     * Checks a network and makes it ready.
     *
     * @param deadLinks one direction of each link that is dead from the start
     * @throws BadInputException if the network cannot run as described
     */
    public Setup(Network<R> network, List<Channel> deadLinks) {
        Algorithm<R> algorithm = network.algorithm();
        Topology topology = network.topology();
        Topology layout = network.layout();
        Knowledge knowledge = network.knowledge(deadLinks.size(), reason -> {
            if (!network.forced()) {
                throw new BadInputException(reason);
            }
            unmet.add(reason);
        });
        this.network = network;
        this.protocol = erase(algorithm.protocol().apply(knowledge));
        this.tolerance = algorithm.assumptions().tolerance().apply(knowledge);
        this.problem = network.problem();
        this.judged = new Lineup(
                topology,
                network.ids().assign(topology, network.seed()),
                network.initiators().choose(topology, network.seed()),
                layout instanceof Served ? List.of() : deadLinks);
        this.lineup = layout instanceof Served served ? judged.servedOn(served, deadLinks) : judged;
        problem.obstacleIn(judged).ifPresent(unmet::add);
        this.bound = algorithm.bound().isPresent()
                ? OptionalLong.of(algorithm.bound().get().limit().messages(knowledge, lineup))
                : OptionalLong.empty();
    }

    /**
     * Refuses a topology whose processors would not fit the heap. Call it before anything of that size is allocated.
     *
     * @param bytesEach the least that the engine needs for a processor
     */
    public static void requireRoom(Topology topology, int bytesEach, String engine) {
        long needed = ((long) topology.size() * bytesEach) >> 20;
        long heap = Runtime.getRuntime().maxMemory() >> 20;
        if (needed > heap) {
            throw new BadInputException(topology + " needs about " + Text.grouped(needed) + " MB " + engine
                    + ", but the heap is " + Text.grouped(heap) + " MB; choose a smaller size, or raise -Xmx");
        }
    }

    /** Whether the algorithm would agree to run with this many dead links, and would tolerate them. */
    public static boolean acceptsDeadLinks(Network<?> network, int count) {
        Algorithm<?> algorithm = network.algorithm();
        List<String> refusals = new ArrayList<>();
        Knowledge knowledge = network.knowledge(count, refusals::add);
        if (algorithm.assumptions().tolerance().apply(knowledge).limit(FaultKind.DEAD_LINK) < count) {
            return false;
        }
        requireNonNull(algorithm.protocol().apply(knowledge));
        return refusals.isEmpty() || network.forced();
    }

    public Network<R> network() {
        return network;
    }

    public Lineup lineup() {
        return lineup;
    }

    public Problem<?, R> problem() {
        return problem;
    }

    public Assumptions assumptions() {
        return network.algorithm().assumptions();
    }

    public Protocol<Object, Object, Object> protocol() {
        return protocol;
    }

    /** A fresh judge of this protocol's outputs. */
    @SuppressWarnings("unchecked") // The algorithm's builder has matched the protocol's outputs to the problem's.
    public Judge<Object, R> newJudge() {
        return (Judge<Object, R>) problem.judge(judged);
    }

    public OptionalLong bound() {
        return bound;
    }

    /** How many messages the run may send before it is given up. */
    public long messageHorizon() {
        // A bound says nothing of heartbeats or failed sends, and the horizon counts both.
        boolean bounded = bound.isPresent() && assumptions().timing() == Assumptions.Timing.NO_TIMERS;
        long scale = Math.min(bound.orElse(0), Long.MAX_VALUE / 20)
                + Math.max(lineup.topology().linkCount(), network.topology().linkCount());
        return network.horizon().messages().orElse(Math.max(bounded ? 0 : UNBOUNDED_HORIZON, 10 * scale + 1000));
    }

    /** How many faults of this kind the algorithm tolerates. */
    public int tolerates(FaultKind kind) {
        boolean unnoticed = kind.onlySlows() && assumptions().timing() != Assumptions.Timing.TRUSTED_TIMEOUTS;
        return unnoticed ? Tolerance.UNLIMITED : tolerance.limit(kind);
    }

    /** The assumptions that are broken by forced knowledge, by the dead links, or by these further faults. */
    public List<String> brokenAssumptions(Map<FaultKind, Integer> faults) {
        List<String> broken = new ArrayList<>(unmet);
        for (FaultKind kind : beyondTolerance(faults)) {
            int count = count(kind, faults);
            broken.add(
                    network.algorithm().name() + " tolerates " + assumptions().faults() + ", but this run has "
                            + (tolerates(kind) > 0 ? count + " " : "") + kind.plural());
        }
        return broken;
    }

    /** The kinds of which the dead links and these further faults are more than the algorithm tolerates. */
    public List<FaultKind> beyondTolerance(Map<FaultKind, Integer> faults) {
        return Stream.of(FaultKind.values())
                .filter(kind -> count(kind, faults) > tolerates(kind))
                .toList();
    }

    private int count(FaultKind kind, Map<FaultKind, Integer> faults) {
        return kind == FaultKind.DEAD_LINK ? lineup.deadLinks().size() : faults.getOrDefault(kind, 0);
    }

    @SuppressWarnings("unchecked") // An engine hands a protocol only the states and messages that it made itself.
    private static Protocol<Object, Object, Object> erase(Protocol<?, ?, ?> protocol) {
        return (Protocol<Object, Object, Object>) protocol;
    }
}
