package dev.hustings.chordal;

import static dev.hustings.chordal.Runs.scenario;
import static dev.hustings.chordal.Runs.startedBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.Election;
import dev.hustings.engine.Observer;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.problem.Violation;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Self;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Port;
import dev.hustings.trace.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each departure from the printed text, with an input on which the text fails and the repair does not. */
class ErrataTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BACKTRACKS_WHILE_ATTACKING      | ring:3      | 0,1,2       | 0-1
            FORGETS_THE_LIST_RECEIVED       | ring:4      | 2,3,1,0     | 0-1
            OVERWRITES_A_LATE_WIN           | ring:4      | 2,1,0,3     | 2-3
            RESUMES_ON_ANOTHER_CHORD        | complete:4  | 2,1,3,0     | 1-2
            STAYS_A_WARRIOR_AFTER_BTRACK    | complete:4  | 1,2,4,3     | 0-1,0-2
            WAITS_FOR_A_GREATER_STATUS      | chordal:6:2 | 1,2,3,6,4,5 | ''
            CITIZEN_IGNORES_DELAYED_ATTACKS | complete:5  | 2,1,4,0,3   | 0-2,1-3,3-4
            """)
    void theAppendixFailsWhereTheRepairHolds(Misprint misprint, String topology, String ids, String dead) {
        long[] listed = Stream.of(ids.split(",")).mapToLong(Long::parseLong).toArray();
        var printed = Checker.of(scenario(Chordal.sectionTwo(misprint::on), topology, dead, listed))
                .run();
        var repaired =
                Checker.of(scenario(Chordal.chordal(), topology, dead, listed)).run();

        assertThat(printed.kind()).isEqualTo(Verdict.Kind.VIOLATED);
        assertThat(printed.counterexample().orElseThrow().replay().diagnosis().cause())
                .isEmpty();
        assertThat(repaired.kind()).as("%s", repaired).isEqualTo(Verdict.Kind.VERIFIED);
    }

    // This network has too many schedules to check them all.
    @Test
    void anAttackThatCrossesTheWarriorMustBeServedAgain() {
        String dead = "0-2,1-2,1-3,2-4,4-5,7-8";
        long[] ids = {5, 7, 8, 2, 4, 1, 0, 6, 3};
        var printed = Chordal.sectionTwo(Misprint.IGNORES_AN_ATTACK_IT_PASSED_ON::on);

        var failure = Fuzzer.of(scenario(printed, "chordal:9:2", dead, ids)).run(20_000);
        var repaired =
                Fuzzer.of(scenario(Chordal.chordal(), "chordal:9:2", dead, ids)).run(failure.runs());

        assertThat(failure.status()).hasToString("stalled");
        assertThat(repaired.failure()).isEmpty();
    }

    @Test
    void aSleeperThatJoinsAtLevelZeroRaisesTheLevelOfALoneStarter() {
        var printed = Chordal.sectionTwo(chords -> new MansSantoro(chords) {
            @Override
            public Node wake(Self self, Effects<Message, Membership> effects) {
                return kingdom(self, 0);
            }
        });

        // Lemma 2.1 allows log k levels, which is none.
        assertThat(received(printed)).anyMatch(message -> message.contains("level=1"));
        assertThat(received(Chordal.chordal())).hasSize(4).noneMatch(message -> message.contains("level=1"));
    }

    @ParameterizedTest
    @CsvSource({"16, 70", "32, 150"})
    void oneStarterExceedsTheBoundOfTheorem21(int size, long messages) {
        var outcome = Simulator.run(startedBy(scenario(Chordal.chordal(), "ring:" + size, "0-1,1-2"), 2));

        assertThat(outcome.isCompleted()).isTrue();
        assertThat(outcome.traffic().messages())
                .isEqualTo(messages)
                .isGreaterThan(4L * (size - 1))
                .isEqualTo(outcome.bound().orElseThrow());
    }

    @Test
    void twoStartersExceedTheBoundOfTheorem21OnTheWorstSchedule() {
        long[] descending =
                LongStream.range(0, 16).map(position -> 15 - position).toArray();
        var scenario = startedBy(scenario(Chordal.chordal(), "ring:16", "0-1,1-2", descending), 2, 3);

        var verdict = Checker.of(scenario).countingMessages().run();

        assertThat(verdict.kind()).isEqualTo(Verdict.Kind.VERIFIED);
        assertThat(verdict.mostMessages().orElseThrow()).isEqualTo(109).isGreaterThan(3 * 16 + 4 * 15);
    }

    @Test
    void announcingWithoutALockElectsTwice() {
        var printed = Chordal.sectionThree(chords -> new FastPath(chords) {
            @Override
            Mode lock(long winner, Effects<Object, Membership> effects) {
                return commit(winner, chords.ringSize() - 1, effects);
            }

            // A processor that has fallen back has left A, and one that has ended A still answers the fallback.
            @Override
            public Mode receive(Mode mode, Port from, Object message, Effects<Object, Membership> effects) {
                return mode instanceof Fallback && message instanceof Commit
                        ? mode
                        : super.receive(mode, from, message, effects);
            }

            @Override
            public boolean isFinished(Mode mode) {
                return mode instanceof Fallback && super.isFinished(mode);
            }
        });
        long[] ids = {5, 0, 1, 4, 2, 3};

        var verdict = Checker.of(scenario(printed, "chordal:6:2", "1-3", ids)).run();
        var repaired = Checker.of(scenario(Chordal.chordalFast(), "chordal:6:2", "1-3", ids))
                .run();

        assertThat(verdict.counterexample().orElseThrow().replay().diagnosis().violation())
                .map(Violation::property)
                .contains(Election.UNIQUENESS);
        assertThat(repaired.kind()).as("%s", repaired).isEqualTo(Verdict.Kind.VERIFIED);
    }

    private static List<String> received(Algorithm<MembershipResult> algorithm) {
        List<String> messages = new ArrayList<>();
        Simulator.run(
                startedBy(scenario(algorithm, "complete:2", "", 2, 1), 0),
                Scheduler.Order.FIFO,
                Observer.tracing(entry -> {
                    if (entry instanceof Entry.Step step && step.cause() == Entry.Cause.RECEIVE) {
                        messages.add(step.subject());
                    }
                }));
        return messages;
    }
}
