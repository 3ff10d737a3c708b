package dev.hustings.injection;

import static dev.hustings.faults.Faults.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.Pipe;
import dev.hustings.Pipe.*;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Verb;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.replay.Trace;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulation;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.testkit.HustingsTestKit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A fault plan means the same on actors, in the simulator, under the checker and in a replay. */
class FaultMeaningTest {
    private static final Links LINK = Links.between(0, 1);
    private static final Duration MOMENT = Duration.ofMillis(20);

    @RegisterExtension
    static final HustingsTestKit ACTORS = HustingsTestKit.onActors();

    static Stream<Arguments> plans() {
        return Stream.of(
                plan(List.of(1, 2, 3, 4)),
                plan(List.of(), deadLink(0, 1)),
                plan(List.of(), cut(Links.oneWay(0, 1))),
                plan(List.of(1, 2, 3, 4), cut(Links.oneWay(1, 0))),
                plan(List.of(1, 2), cut(0, 1).afterMessages(2)),
                plan(List.of(1, 4), cut(0, 1).afterMessages(1), heal(LINK).afterMessages(3)),
                plan(List.of(1, 2, 3), partition(0).afterMessages(2, Odd.class)),
                plan(List.of(), hold(LINK)),
                plan(List.of(), cut(0, 1), partition(0).lasting(Duration.ZERO), pause(0).lasting(MOMENT)),
                plan(List.of(), hold(LINK), hold(Links.all()).lasting(MOMENT)),
                plan(List.of(), lose(LINK), lose(Links.all()).withRate(0)),
                plan(List.of(), lose(Links.all()), lose(Links.all()).withRate(0).lasting(MOMENT)),
                plan(List.of(1, 2, 3, 4), delay(LINK, MOMENT).lasting(Duration.ofMillis(1))),
                plan(List.of(1, 2, 3, 4), hold(LINK), release(LINK).afterMessages(2)),
                plan(List.of(1, 2, 3, 4), hold(LINK).lasting(MOMENT)),
                plan(List.of(1, 2, 3, 4), hold(LINK), heal(Links.all()).at(MOMENT)),
                plan(List.of(2, 4), lose(LINK).ofType(Odd.class)),
                plan(List.of(1, 3), lose(LINK).only(Filter.named("even"))),
                plan(List.of(1, 2, 3, 4), delay(LINK, MOMENT).withJitter(MOMENT).ofType(Odd.class)),
                plan(List.of(1, 2, 2, 3, 4, 4), duplicate(LINK).ofType(Even.class)),
                plan(List.of(1, 20, 3, 40), alter(LINK, Even.class, even -> new Even(10 * even.number()))),
                plan(
                        List.of(7, 2, 7, 4),
                        new Fault(Verb.ALTER, LINK).ofType(Odd.class).setting(Map.of("number", "7"))),
                plan(List.of(), crash(1)),
                plan(List.of(1, 2), crash(SOURCE).onOutput(Even.class)),
                plan(List.of(), pause(1)),
                plan(List.of(1), pause(1).onOutput(Odd.class)),
                plan(List.of(1, 2, 3, 4), pause(1).lasting(MOMENT)),
                plan(List.of(1, 2, 3, 4), pause(1), resume(1).afterMessages(4)));
    }

    @ParameterizedTest
    @MethodSource("plans")
    void everyEngineDeliversTheSameNumbers(List<Integer> expected, List<Fault> plan) {
        onEveryEngine(log -> log.received().equals(expected), plan.toArray(Fault[]::new));
    }

    @Test
    void aReportingLinkHandsEachMessageBackToItsSender() {
        List<Object> failures = List.of(new Failed(1), new Failed(2), new Failed(3), new Failed(4));

        onEveryEngine(
                log -> log.of(0).equals(failures) && log.received().isEmpty(),
                deadLink(0, 1).reporting(true));
    }

    @Test
    void aRestartedProcessorHasOnlyItsSaveAndStillGetsOldMessages() {
        List<Object> expected = List.of(new Odd(1), new Even(2), new Reborn(1, 2), new Odd(3), new Even(4));

        onEveryEngine(log -> log.of(1).equals(expected), restart(1).onOutput(Even.class));
    }

    @Test
    void reorderingLosesNothingAndTheCheckerFindsAnotherOrder() {
        onEveryEngine(log -> log.received().stream().sorted().toList().equals(List.of(1, 2, 3, 4)), reorder(LINK));

        var reversed = Checker.of(Pipe.judged(4, log -> !log.received().equals(List.of(4, 3, 2, 1)), reorder(LINK)))
                .run();
        assertThat(reversed.kind()).isEqualTo(Verdict.Kind.VIOLATED);
        assertThat(Simulator.run(Pipe.sending(50, reorder(LINK))).result().received())
                .isNotEqualTo(IntStream.rangeClosed(1, 50).boxed().toList());
    }

    @Test
    void lossByRateStrikesAboutThatShareAndTheCheckerTriesEveryChoice() {
        var scenario = Pipe.sending(4000, lose(LINK).withRate(0.25));

        for (Outcome<Log> outcome :
                List.of(Simulator.run(scenario), ACTORS.start(scenario).outcome())) {
            assertThat(outcome.traffic().lost()).isBetween(900L, 1100L);
            assertThat(outcome.result().received())
                    .isSorted()
                    .hasSize(4000 - (int) outcome.traffic().lost());
        }
        var onlyThird = Checker.of(Pipe.judged(
                        4, log -> !log.received().equals(List.of(3)), lose(LINK).withRate(0.01)))
                .run();
        assertThat(onlyThird.kind()).isEqualTo(Verdict.Kind.VIOLATED);
    }

    @Test
    void aDelayTakesItsTime() {
        assertThat(Simulator.run(Pipe.sending(1, delay(LINK, Duration.ofSeconds(30))))
                        .elapsed())
                .isBetween(Duration.ofSeconds(30), Duration.ofSeconds(31));
    }

    @Test
    void aDelayedMessageOutlastsItsFaultAndKeepsLaterOnesBehindItUntilAHeal() {
        Fault brief = delay(LINK, Duration.ofSeconds(5)).lasting(MOMENT);
        var simulation = new Simulation<>(
                Pipe.sending(1, brief, pause(0).afterMessages(1).lasting(Duration.ofSeconds(1))),
                Scheduler.Order.FIFO,
                Observer.NONE);
        simulation.give(0, new Pump(1));

        Outcome<Log> outcome = simulation.finish();

        assertThat(outcome.result().received()).containsExactly(1, 2);
        assertThat(outcome.elapsed().toSeconds()).isEqualTo(5);
        assertThat(Simulator.run(Pipe.sending(
                                3,
                                brief,
                                reorder(LINK).withRate(0.5),
                                heal(LINK).at(Duration.ofSeconds(1))))
                        .elapsed()
                        .toSeconds())
                .isEqualTo(1);
    }

    @Test
    void aFaultThatNeverTookEffectIsPointedOutByARunACheckAndTheFuzzer() {
        var scenario = Pipe.sending(
                2,
                cut(0, 1).afterMessages(9),
                lose(LINK).only(Filter.named("Od")),
                cut(0, 1).afterMessages(2));
        List<String> notes =
                List.of("never triggered: cut = \"0-1\", after-messages = 9", "no message of type 'Od' met its fault");

        assertThat(Simulator.run(scenario).diagnosis().details()).isEqualTo(notes);
        assertThat(Checker.of(scenario).run().notes()).isEqualTo(notes);
        assertThat(Fuzzer.of(scenario).run(50).notes()).isEqualTo(notes);
    }

    @Test
    void anAlterationThatDoesNotFitIsBadInputAndNotTheProtocolsFault() {
        var scenario =
                Pipe.sending(2, new Fault(Verb.ALTER, LINK).ofType(Odd.class).setting(Map.of("numbr", "7")));

        for (Runnable engine : List.<Runnable>of(
                () -> Simulator.run(scenario),
                () -> FaultSupervisor.run(scenario),
                () -> Checker.of(scenario).run(),
                () -> Fuzzer.of(scenario).run(5))) {
            assertThatThrownBy(engine::run)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("did you mean 'number'?");
        }
    }

    private static void onEveryEngine(Predicate<Log> expected, Fault... plan) {
        Scenario<Log> scenario = Pipe.judged(4, expected, plan);

        ACTORS.start(scenario).expectCompleted();
        for (String scheduler : List.of("fifo", "random", "slow-links", "starved", "latency")) {
            Outcome<Log> outcome =
                    Trace.of(scenario, Scheduler.parse(scheduler)).replay();
            assertThat(outcome.status()).as("%s", outcome).isEqualTo(Status.COMPLETED);
        }
        Verdict<Log> verdict = Checker.of(scenario).run();
        assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
        assertThat(Checker.of(Pipe.judged(4, expected.negate(), plan)).run().kind())
                .isEqualTo(Verdict.Kind.VIOLATED);
    }

    private static Arguments plan(List<Integer> received, Fault... faults) {
        return Arguments.of(received, List.of(faults));
    }
}
