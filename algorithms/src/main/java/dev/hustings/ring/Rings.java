package dev.hustings.ring;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.protocol.DeclarationBroadcast;
import dev.hustings.protocol.Grant;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Route;
import dev.hustings.topology.Shape;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** The election algorithms for rings. Any processors may start; the others join when a message reaches them. */
public final class Rings implements AlgorithmProvider {
    private static final String THESIS = "Yi (1994), section ";
    private static final String ONE_DEAD_LINK = "one silently dead link";
    private static final String LOWER = "a lower bound on the size (default: the true size)";

    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(
                leLann(),
                d(),
                changRoberts(),
                peterson(),
                dkr(),
                dg(),
                dgs(),
                hirschbergSinclair(),
                franklin(),
                r1(),
                r2());
    }

    /** Elects the largest id on a unidirectional ring, by showing every id to everyone. */
    public static Algorithm<ElectionResult> leLann() {
        return unidirectional("lelann", "LeLann (1977)", "n^2", n -> n * n).build(new LeLann());
    }

    /** Elects the largest id on a unidirectional ring; the simplest of the algorithms with temporary ids. */
    public static Algorithm<ElectionResult> d() {
        return unidirectional("d", THESIS + "4.2", "n^2 + n", n -> n * n + n)
                .build(declaring(new PhasedElection(Survival.D)));
    }

    /** Elects the largest id on a unidirectional ring, with the best mean cost and a quadratic worst case. */
    public static Algorithm<ElectionResult> changRoberts() {
        return unidirectional("chang-roberts", "Chang and Roberts (1979)", "n(n+1)/2 + n", n -> n * (n + 1) / 2 + n)
                .build(declaring(new ChangRoberts()));
    }

    /** Elects the largest id on a unidirectional ring. */
    public static Algorithm<ElectionResult> peterson() {
        return fibonacci("peterson", "Peterson (1982)").build(declaring(new PhasedElection(Survival.PETERSON)));
    }

    /** Elects the largest id on a unidirectional ring. */
    public static Algorithm<ElectionResult> dkr() {
        LongUnaryOperator bound = n -> 2 * n * RingBounds.floorLog2(n) + 2 * n;
        return unidirectional("dkr", "Dolev, Klawe and Rodeh (1982)", "2n log n + 2n", bound)
                .build(declaring(new DolevKlaweRodeh()));
    }

    /** Elects on a unidirectional ring; the leader is often not the largest id. */
    public static Algorithm<ElectionResult> dg() {
        return fibonacci("dg", THESIS + "4.3.1").build(declaring(new PhasedElection(Survival.DG)));
    }

    /** Elects the same leader as {@link #dg}, with the mean cost of {@link #changRoberts} and DG's worst case. */
    public static Algorithm<ElectionResult> dgs() {
        return fibonacci("dgs", THESIS + "4.3.2").build(declaring(new Dgs()));
    }

    /** Elects the largest id on a ring, oriented or not, by probes that double their reach. */
    public static Algorithm<ElectionResult> hirschbergSinclair() {
        return bidirectional(
                        "hirschberg-sinclair",
                        "Hirschberg and Sinclair (1980)",
                        "8n log n + O(n)",
                        RingBounds::hirschbergSinclair)
                .build(DeclarationBroadcast.around(new HirschbergSinclair(), Route.flood()));
    }

    /** Elects the largest id on a ring, oriented or not, in rounds that each halve the candidates. */
    public static Algorithm<ElectionResult> franklin() {
        return bidirectional("franklin", "Franklin (1982)", "2n log n + 3n + 1", RingBounds::franklin)
                .build(DeclarationBroadcast.around(new Franklin(), Route.flood()));
    }

    /** Elects on a ring with one silently dead link, knowing its size. The leader depends on the schedule. */
    public static Algorithm<ElectionResult> r1() {
        return withOneDeadLink("r1", "5.3")
                .knows("size bounds with lower > upper/2")
                .option("upper", "an upper bound on the size (default: the true size)")
                .bound("O(n log n)", (known, lineup) -> RingBounds.r1(known.size(), lower(known)) + known.size() + 1)
                .build(known -> DeclarationBroadcast.around(new R1(tightLowerBound(known)), Route.flood()));
    }

    /** {@link #r1()} for processors that know only bounds on the size. It needs {@code lower > upper / 2}. */
    public static Algorithm<ElectionResult> r1(int lower, int upper) {
        return r1().with("lower", lower).with("upper", upper);
    }

    /** Elects on a ring with one silently dead link, knowing its size and the neighbours' ids. */
    public static Algorithm<ElectionResult> r2() {
        return withOneDeadLink("r2", "5.4")
                .knows("a lower bound on the size, and the neighbours' ids", Grant.NEIGHBOUR_IDS)
                .option("upper", "an upper bound on the size, which is checked but not needed")
                .bound(
                        "O(n log n + (n - lower) n)",
                        (known, lineup) -> RingBounds.r2(known.size(), lower(known)) + known.size() + 1)
                .build(known -> DeclarationBroadcast.around(new R2(trueLowerBound("r2", known)), Route.flood()));
    }

    /** {@link #r2()} for processors that know only a lower bound on the size, which may be as low as 1. */
    public static Algorithm<ElectionResult> r2(int lower) {
        return r2().with("lower", lower);
    }

    private static Algorithm.Builder<Leader, ElectionResult> unidirectional(
            String name, String source, String formula, LongUnaryOperator bound) {
        return Algorithm.named(name, Election.ONE_LEADER)
                .source(source)
                .runsOn(Shape.UNIDIRECTIONAL_RING)
                .bound(formula, (known, lineup) -> bound.applyAsLong(known.size()));
    }

    private static Algorithm.Builder<Leader, ElectionResult> fibonacci(String name, String source) {
        return unidirectional(name, source, "1.44 n log n + 2n", n -> n * RingBounds.fibonacciLaps(n) + n);
    }

    private static Protocol<?, ?, Leader> declaring(Protocol<?, ?, Leader> contest) {
        return DeclarationBroadcast.around(contest, Route.onward());
    }

    /** Only the largest id can get all the way round, so whatever is lost there is no second leader. */
    private static Algorithm.Builder<Leader, ElectionResult> bidirectional(
            String name, String source, String formula, LongUnaryOperator contestBound) {
        return Algorithm.named(name, Election.ONE_LEADER)
                .source(source)
                .runsOn(Shape.RING)
                .safeUnder(FaultKind.DEAD_LINK, FaultKind.CUT, FaultKind.LOSS)
                .bound(formula, (known, lineup) -> contestBound.applyAsLong(known.size()) + known.size() + 1);
    }

    private static Algorithm.Builder<Leader, ElectionResult> withOneDeadLink(String name, String section) {
        return Algorithm.named(name, Election.ONE_LEADER)
                .source(THESIS + section)
                .runsOn(Shape.RING)
                .tolerates(ONE_DEAD_LINK, known -> Tolerance.upTo(1, FaultKind.DEAD_LINK))
                .option("lower", LOWER);
    }

    private static int lower(Knowledge known) {
        return known.count("lower", 1, known.size());
    }

    private static int upper(Knowledge known) {
        return known.count("upper", 1, known.size());
    }

    private static int trueLowerBound(String name, Knowledge known) {
        known.require(
                lower(known) <= known.size() && known.size() <= upper(known),
                () -> name + " needs lower <= size <= upper, but lower=" + lower(known) + " and upper=" + upper(known)
                        + " exclude the true size, " + known.size() + ". Correct the bounds.");
        return lower(known);
    }

    private static int tightLowerBound(Knowledge known) {
        known.require(
                2L * lower(known) > upper(known),
                () -> "r1 needs lower > upper/2, but lower=" + lower(known) + " and upper=" + upper(known)
                        + ": with bounds this loose no algorithm can elect safely (Yi, Theorem 5.6.1)."
                        + " Tighten the bounds, or use r2 if processors know their neighbours' ids.");
        return trueLowerBound("r1", known);
    }
}
