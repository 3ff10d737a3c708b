package dev.hustings.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.faults.Scenario;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Two processes cannot reach consensus wait-free, and the checker finds the flaw in each attempt. */
class WaitFreedomTest {
    /** A cell: a preference, whether it is final, and a bit to flip. */
    private record Mind(long value, boolean decided, boolean tick) {}

    private interface Attempt extends Code<Long, Mind, Long> {
        @Override
        default Mind start(int process, Long input) {
            return new Mind(input, false, false);
        }

        @Override
        default Optional<Long> output(Mind me) {
            return me.decided() ? Optional.of(me.value()) : Optional.empty();
        }
    }

    @Test
    void followingADecisionOrElseTheLeastBreaksAgreement() {
        Attempt plausible = (me, view) ->
                view.written().stream().filter(Mind::decided).findFirst().orElse(decideLeast(view));

        assertThat(broken(check(plausible, 1))).isEqualTo(DecisionTask.AGREEMENT);
    }

    @Test
    void givingWayUntilBothAgreeNeverEnds() {
        Attempt polite = (me, view) -> view.written().stream()
                .filter(other -> other.value() != me.value())
                .map(other -> new Mind(other.value(), false, false))
                .findFirst()
                .orElse(new Mind(me.value(), true, false));

        assertThat(check(polite, 1).kind()).isEqualTo(Verdict.Kind.VIOLATED);
    }

    @Test
    void waitingForTheOtherIsRightOnlyIfNobodyMayCrash() {
        Attempt patient = (me, view) -> view.written().size() < 2 ? me : decideLeast(view);

        assertThat(check(patient, 0).kind()).isEqualTo(Verdict.Kind.VERIFIED);
        assertThat(broken(check(patient, 1))).isEqualTo(SharedMemory.WAIT_FREEDOM);
    }

    @Test
    void busyWaitingIsCaughtThoughEveryFairScheduleEnds() {
        Attempt busy =
                (me, view) -> view.written().size() < 2 ? new Mind(me.value(), false, !me.tick()) : decideLeast(view);

        assertThat(check(busy, 0).kind()).isEqualTo(Verdict.Kind.VERIFIED);
        Verdict<Decisions> verdict = check(busy, 1);
        assertThat(broken(verdict)).isEqualTo(Violation.PROGRESS);
        assertThat(verdict.toString()).contains("repeat for ever, so the protocol is not wait-free");
    }

    private static Mind decideLeast(View<Mind> view) {
        return new Mind(view.written().stream().mapToLong(Mind::value).min().orElseThrow(), true, false);
    }

    private static Verdict<Decisions> check(Attempt attempt, int t) {
        var algorithm = SharedMemory.algorithm(
                "attempt", known -> Program.of(attempt, List.of(1L, 2L), t, DecisionTask.CONSENSUS));
        return Checker.of(Scenario.of(algorithm, Topology.complete(2)).withSeed(1))
                .run();
    }

    private static String broken(Verdict<Decisions> verdict) {
        return verdict.counterexample()
                .orElseThrow()
                .replay()
                .diagnosis()
                .violation()
                .orElseThrow()
                .property();
    }
}
