package dev.hustings.bg;

import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.decision.Stance;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Violation;
import dev.hustings.trace.Values;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The paper's T', the task of the simulators of section 3.1. Each leaves with the output of its own process and those
 * of so many above it, and all those outputs together are one solution of the simulated task. The result holds the
 * decisions of the simulated processes.
 */
record InducedTask(Problem<Stance, Decisions> task, int above) implements Problem<Stance, Decisions> {
    private static final DecisionTask ONCE_EACH = new DecisionTask((simulator, share, before) -> Optional.empty());

    @Override
    public Judge<Stance, Decisions> judge(Lineup lineup) {
        Judge<Stance, Decisions> simulators = ONCE_EACH.judge(lineup);
        Judge<Stance, Decisions> processes = task.judge(lineup);
        return new Judge<>() {
            @Override
            @SuppressWarnings("unchecked") // A simulator's input and output are both shares.
            public Optional<Violation> observe(int simulator, Stance stance) {
                var share = (SortedMap<Integer, Object>) stance.value();
                Optional<Violation> broken = simulators.observe(simulator, stance);
                if (!Shares.fits(share, simulator, lineup.size(), above)) {
                    return Optional.of(new Violation(
                            Simulations.OWN_OUTPUT,
                            lineup.describe(simulator) + " left with " + Values.describe(share)
                                    + ", and owes its own process's output and " + above + " above it"));
                }
                for (var entry : share.entrySet()) {
                    // Several simulators report one process's decision, which must then be the same.
                    Object value = entry.getValue();
                    Optional<Violation> found = processes.observe(
                            entry.getKey(),
                            stance instanceof Stance.Proposed
                                    ? new Stance.Proposed(value)
                                    : new Stance.Recalled(value));
                    broken = broken.or(() -> found);
                }
                return broken;
            }

            @Override
            public IntStream waiting(IntPredicate crashed) {
                return simulators.waiting(crashed);
            }

            @Override
            public Optional<Violation> review(IntPredicate crashed) {
                return processes.review(crashed);
            }

            @Override
            public Decisions result() {
                return processes.result();
            }
        };
    }

    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return "leave the simulation";
    }
}
