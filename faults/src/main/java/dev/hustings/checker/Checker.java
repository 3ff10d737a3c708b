package dev.hustings.checker;

import dev.hustings.faults.Scenario;
import dev.hustings.input.Text;
import dev.hustings.network.Network;
import dev.hustings.problem.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Explores every schedule of a scenario with the protocol's own code, on all cores. It finds broken properties, stalls,
 * and livelocks on fair cycles. Random choices and faults that strike by chance are tried both ways, and a fault that
 * is triggered by time is tried at every moment.
 *
 * <p>The methods that configure it change it and return it. It is not thread-safe.
 */
public final class Checker<R extends Result> {
    /** The most processors that a check takes on. */
    public static final int MAX_SIZE = 256;

    public static final long DEFAULT_MAX_STATES = 100_000_000;

    private static final long HIGHEST_MAX_STATES = 2_000_000_000;

    private final Scenario<R> scenario;
    private boolean allIds;
    private int mostDead;
    private boolean reduces = true;
    private boolean countsMessages;
    private long maxStates = DEFAULT_MAX_STATES;
    private Optional<Duration> maxTime = Optional.empty();
    private LongConsumer progress = states -> {};

    private Checker(Scenario<R> scenario) {
        Text.inRange(
                "the number of processors in a check",
                scenario.network().topology().size(),
                1,
                MAX_SIZE);
        Network<R> network = scenario.network();
        this.scenario =
                scenario.withNetwork(network.withAlgorithm(network.algorithm().forChecking()));
    }

    public static <R extends Result> Checker<R> of(Scenario<R> scenario) {
        return new Checker<>(scenario);
    }

    /** Checks every order of the ids 1 to n, in place of the scenario's ids. */
    public Checker<R> overAllIds() {
        allIds = true;
        return this;
    }

    /** Checks every set of up to this many dead links, the empty one included. */
    public Checker<R> overDeadLinks(int most) {
        mostDead = Text.inRange("the number of dead links", most, 0, Integer.MAX_VALUE);
        return this;
    }

    /** Turns off partial-order and symmetry reduction. */
    public Checker<R> withoutReduction() {
        reduces = false;
        return this;
    }

    /** Also finds the most messages on any schedule, and holds that to the bound. It makes more states distinct. */
    public Checker<R> countingMessages() {
        countsMessages = true;
        return this;
    }

    /** Gives up, as incomplete, after about this many states. */
    public Checker<R> maxStates(long most) {
        maxStates = Text.inRange("the budget of states", most, 1, (int) HIGHEST_MAX_STATES);
        return this;
    }

    /** Gives up, as incomplete, after about this long. */
    public Checker<R> maxTime(Duration most) {
        maxTime = Optional.of(most);
        return this;
    }

    /** {@code states} is told the number of states so far, often and from many threads. */
    public Checker<R> onProgress(LongConsumer states) {
        progress = states;
        return this;
    }

    public Verdict<R> run() {
        var variants = new Variants<>(scenario, allIds, mostDead, reduces);
        var findings = new Findings(new Budget(maxStates, maxTime, progress));
        int cores = Runtime.getRuntime().availableProcessors();
        int lanes = variants.areMany() ? cores : 1;
        IntStream.range(0, lanes).parallel().forEach(lane -> {
            while (findings.areOpen()) {
                Optional<Variants.Variant<R>> variant = variants.next();
                if (variant.isEmpty()) {
                    return;
                }
                findings.examine(variant.get(), cores / lanes);
            }
        });
        return findings.verdict();
    }

    /** Gathers the examinations' reports. Of several counterexamples it keeps a decisive one, and then the earliest. */
    private final class Findings {
        private final Budget budget;
        private Examination.@Nullable Finding<R> best;
        private long bestIndex;
        private long networks;
        private OptionalLong mostMessages = OptionalLong.empty();
        private long excused;
        private final Set<String> brokenAssumptions = new TreeSet<>();
        private final List<String> unused = new ArrayList<>();
        private boolean clockWasRead;
        private boolean refused;

        Findings(Budget budget) {
            this.budget = budget;
        }

        synchronized boolean areOpen() {
            return !refused && !budget.isExhausted() && (best == null || !best.decisive());
        }

        void examine(Variants.Variant<R> variant, int threads) {
            try {
                add(
                        variant.index(),
                        new Examination<>(variant.scenario(), countsMessages, threads, budget).run(reduces));
            } catch (OutOfMemoryError e) {
                budget.runOutOfMemory();
            } catch (RuntimeException e) {
                synchronized (this) {
                    refused = true;
                }
                throw e;
            }
        }

        private synchronized void add(long index, Examination.Report<R> report) {
            if (networks++ == 0) {
                unused.addAll(report.unused());
            }
            unused.retainAll(report.unused());
            report.mostMessages()
                    .ifPresent(most -> mostMessages = OptionalLong.of(Math.max(most, mostMessages.orElse(0))));
            excused += report.excused().isEmpty() ? 0 : 1;
            brokenAssumptions.addAll(report.excused());
            clockWasRead |= report.clockWasRead();
            report.finding().ifPresent(found -> {
                if (best == null || (found.decisive() == best.decisive() ? index < bestIndex : found.decisive())) {
                    best = found;
                    bestIndex = index;
                }
            });
        }

        private List<String> notes() {
            List<String> notes = new ArrayList<>(unused);
            if (excused > 0) {
                notes.add("only safety was checked in " + Text.counted(excused, "network")
                        + ", which need not reach the goal");
                notes.addAll(brokenAssumptions);
            }
            return List.copyOf(notes);
        }

        synchronized Verdict<R> verdict() {
            Optional<String> clock = Optional.of("the protocol reads the clock, which stands still under the checker")
                    .filter(why -> clockWasRead);
            return new Verdict<>(
                    scenario.network(),
                    budget.states(),
                    networks,
                    Optional.ofNullable(best).map(Examination.Finding::trace),
                    budget.exhausted().or(() -> clock),
                    mostMessages,
                    excused,
                    notes(),
                    budget.elapsed());
        }
    }
}
