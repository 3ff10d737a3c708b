package dev.hustings.leadership;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.consensus.Consensus;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.protocol.Grant;
import dev.hustings.topology.Shape;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Continuous election with leases and fencing tokens, on mutable consensus. */
public final class Leases implements AlgorithmProvider {
    /** Every voter beats to every other, so traffic grows with the square of this. */
    public static final int MOST_VOTERS = 32;

    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(leadership());
    }

    /** The voters with a workload, and with clocks that drift: for runs, fuzzing and checks. */
    public static Algorithm<Reigns> leadership() {
        return described()
                .option("clock-error", "how fast or slow each clock really is (default: the drift)")
                .option("elections", "how many elections everyone stands for (default 1)")
                .option(
                        "handovers",
                        "leaders with a token up to this resign or are cut off after one lease (default 2)")
                .option(
                        "stores",
                        "formed (default); empty, to begin with a formation; wiped or restored, for position 0 to come back from"
                                + " each restart with an empty store or an old copy")
                .option("span", "stop at this time, and demand no leader (default: run until a leader stays)")
                .whenChecked("lease", "200ms")
                .whenChecked("margin", 0)
                .whenChecked("handovers", 1)
                .whenChecked("span", "700ms")
                .build(known -> new Rehearsal(timing(known), script(known)));
    }

    /** The voters alone, to be driven by {@link Request}s. It is what a cluster hosts. */
    public static Algorithm<Reigns> voters(Timing timing) {
        return timing.setOn(described().build(known -> new Voter(timing(known))));
    }

    private static Algorithm.Builder<Notice, Reigns> described() {
        return Timing.declare(Algorithm.named("leadership", new Succession()))
                .source("mutable consensus, with leases")
                .runsOn(Shape.COMPLETE)
                .knows("the size, its position, and a bound on clock drift", Grant.POSITION)
                .trustsTimeouts()
                .tolerates("crashes of a minority, restarts, and pauses and link faults that end", Leases::tolerance)
                .safeUnder(FaultKind.CRASH, FaultKind.DEAD_LINK);
    }

    /** A formation needs every voter, and a lost store is as good as crashed until a majority admits its successor. */
    private static Tolerance tolerance(Knowledge known) {
        int minority = (known.size() - 1) / 2;
        int crashes = switch (stores(known)) {
            case FORMED -> minority;
            case EMPTY -> 0;
            case WIPED, RESTORED -> Math.max(0, minority - 1);
        };
        return Consensus.toleranceOfMajority(known.size())
                .andUpTo(crashes, FaultKind.CRASH)
                .andAny(FaultKind.PAUSE, FaultKind.HOLD, FaultKind.DELAY);
    }

    private static Timing timing(Knowledge known) {
        Text.inRange("the number of voters", known.size(), 1, MOST_VOTERS);
        return Timing.from(known);
    }

    private static Rehearsal.Script script(Knowledge known) {
        double drift = Timing.from(known).drift();
        double error = known.text("clock-error")
                .map(typed -> Timing.requireDrift("clock-error", Text.share("clock-error", typed)))
                .orElse(drift);
        known.require(
                error <= drift,
                () -> "leadership needs clock-error <= drift, but they are " + error + " and " + drift
                        + ": leases may overlap. Raise drift, or use --force to watch that happen");
        int count = Text.inRange("elections", known.count("elections", 1, 1), 1, 1000);
        return new Rehearsal.Script(
                count == 1
                        ? List.of("main")
                        : IntStream.rangeClosed(1, count).mapToObj(n -> "e" + n).toList(),
                known.count("handovers", 0, 2),
                error,
                stores(known),
                known.time("span", Duration.ZERO));
    }

    private static Rehearsal.Stores stores(Knowledge known) {
        return known.text("stores")
                .map(typed -> Names.find("kind of stores", typed, List.of(Rehearsal.Stores.values()), Names::of))
                .orElse(Rehearsal.Stores.FORMED);
    }
}
