package dev.hustings.leadership;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fuzzing and checking, and broken variants which show that each can fail. */
class LeasesTest {
    private static final Algorithm<Reigns> REAL = Leases.leadership();
    private static final Algorithm<Reigns> SHORT =
            REAL.with("lease", "200ms").with("margin", 0).with("drift", "20%");

    @ParameterizedTest
    @CsvSource({
        "1,formed,1",
        "2,empty,1",
        "3,formed,1",
        "3,empty,2",
        "3,wiped,1",
        "4,formed,3",
        "5,wiped,2",
        "3,restored,1",
        "5,restored,2"
    })
    void keepsItsPropertiesUnderRandomFaultsAndDrift(int size, String stores, int elections) {
        var algorithm = SHORT.with("stores", stores).with("elections", elections);

        assertThat(fuzzer(algorithm, size).run(30).failure()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"3,formed,60,false", "3,empty,30,false", "5,formed,20,false", "3,restored,300,true"})
    void onlyARestoredStoreIsEverTakenForAnOldCopy(int size, String stores, int runs, boolean emptied) {
        var seen = new AtomicBoolean();
        var watched = Variant.of(SHORT.with("stores", stores).with("elections", 2), engine -> new Variant.Tap(engine) {
            @Override
            public void output(Object notice) {
                seen.compareAndSet(false, notice instanceof Notice.RolledBack);
                super.output(notice);
            }
        });

        Fuzzer<Reigns> fuzzer = fuzzer(watched, size).alsoDrawing(FaultKind.RESTART);

        assertThat(LongStream.range(0, runs).anyMatch(run -> {
                    fuzzer.trial(run).run();
                    return seen.get();
                }))
                .isEqualTo(emptied);
    }

    @Test
    void fuzzingFindsAnOverlapWhenClocksDriftPastTheBound() {
        var network = Network.of(SHORT.with("drift", "1%").with("clock-error", "20%"), Topology.complete(3));

        // Outside its assumptions the fuzzer draws the same faults, and still reports a broken property.
        assertThat(brokenUnder(Fuzzer.of(Scenario.of(network.withSeed(1).force()))))
                .isEqualTo(Succession.NO_OVERLAP);
    }

    @Test
    void fuzzingFindsAnOverlapWhenPromisesIgnoreDrift() {
        var hasty = Variant.hurrying(SHORT, Promises.Promise.class::isInstance, 67);

        assertThat(brokenUnder(fuzzer(hasty, 3))).isEqualTo(Succession.NO_OVERLAP);
    }

    @Test
    void aRestartWithoutQuarantineOverlapsItsOwnEarlierLease() {
        var hasty = Variant.hurrying(SHORT, Voter.Alarm.QUARANTINE::equals, 0);

        assertThat(brokenUnder(fuzzer(hasty, 3).alsoDrawing(FaultKind.RESTART))).isEqualTo(Succession.NO_OVERLAP);
    }

    @Test
    void votersThatSaveNothingRepeatAToken() {
        var forgetful = Variant.of(SHORT, engine -> new Variant.Tap(engine) {
            @Override
            public void save(Object value) {}
        });
        Fault[] restarts = IntStream.range(0, 3)
                .mapToObj(position -> Faults.restart(position).at(Duration.ofSeconds(1)))
                .toArray(Fault[]::new);

        var outcome = Simulator.run(
                Scenario.of(forgetful, Topology.complete(3), restarts).withSeed(1));

        assertThat(outcome.diagnosis().violation().orElseThrow().property())
                .isIn(Succession.RISING_TOKENS, Succession.AGREEMENT);
    }

    @Test
    void theCheckerVerifiesAnElectionAHandoverAndAFailoverAtBothEndsOfTheDrift() {
        assertThat(check(REAL).kind()).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @Test
    void theCheckerCatchesAPromiseThatIsTwoPerCentShort() {
        Verdict<Reigns> verdict = check(Variant.hurrying(REAL, Promises.Promise.class::isInstance, 98));

        assertThat(verdict.counterexample()
                        .orElseThrow()
                        .replay()
                        .diagnosis()
                        .violation()
                        .orElseThrow()
                        .property())
                .isEqualTo(Succession.NO_OVERLAP);
    }

    @Test
    void theJudgeCatchesEachBrokenProperty() {
        var first = new Notice.Gained("e", 2, Duration.ZERO, Duration.ofSeconds(1));
        var later = new Notice.Gained("e", 3, Duration.ofSeconds(1), Duration.ofSeconds(2));
        Charter founding = Charter.founding(List.of(1L, 2L), 1);

        assertThat(judged(0, first, 1, later)).isEmpty();
        assertThat(judged(0, first, 1, later, 0, new Notice.Renewed(Duration.ofSeconds(2))))
                .contains(Succession.NO_OVERLAP);
        assertThat(judged(0, later, 0, new Notice.Lost("e", 3), 1, first)).contains(Succession.RISING_TOKENS);
        assertThat(judged(0, first, 0, later)).contains(Succession.ALTERNATION);
        assertThat(judged(0, first, 1, new Notice.Lost("e", 2))).contains(Succession.ALTERNATION);
        assertThat(judged(
                        0,
                        new Notice.Chartered(founding, true),
                        1,
                        new Notice.Chartered(Charter.founding(List.of(1L, 3L), 1), true)))
                .contains(Succession.AGREEMENT);
    }

    @ParameterizedTest
    @CsvSource({
        "lease,150ms,two heartbeats",
        "heartbeat,0,at least 1ms",
        "drift,60%,0 to 50%",
        "clock-error,2%,may overlap"
    })
    void refusesSettingsThatCannotBeSafe(String key, String value, String complaint) {
        assertThatThrownBy(() -> Simulator.run(Scenario.of(REAL.with(key, value), Topology.complete(3))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(complaint);
    }

    private static Fuzzer<Reigns> fuzzer(Algorithm<Reigns> algorithm, int size) {
        var network = Network.of(algorithm, Topology.complete(size))
                .withHorizon(Horizon.DEFAULT.withTime(Duration.ofSeconds(12)));
        return Fuzzer.of(Scenario.of(network).withSeed(1));
    }

    /** Takes the fuzzer's own runs one by one, which spares the shrinking. */
    private static String brokenUnder(Fuzzer<Reigns> fuzzer) {
        return LongStream.range(0, 2000)
                .mapToObj(run -> fuzzer.trial(run).run().diagnosis().violation())
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow()
                .property();
    }

    private static Verdict<Reigns> check(Algorithm<Reigns> algorithm) {
        return Checker.of(Scenario.of(algorithm, Topology.complete(3)).withSeed(1))
                .run();
    }

    /** Takes positions and their notices in turn. */
    private static Optional<String> judged(Object... history) {
        var judge =
                new Succession().judge(new Lineup(Topology.complete(2), new long[] {1, 2}, new BitSet(), List.of()));
        return IntStream.range(0, history.length / 2)
                .mapToObj(i -> judge.observe((Integer) history[2 * i], (Notice) history[2 * i + 1]))
                .flatMap(Optional::stream)
                .map(Violation::property)
                .findFirst();
    }
}
