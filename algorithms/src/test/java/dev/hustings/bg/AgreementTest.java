package dev.hustings.bg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.bg.ExtendedAgreement.Rounds;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Trigger;
import dev.hustings.memory.Code;
import dev.hustings.memory.Program;
import dev.hustings.memory.SharedMemory;
import dev.hustings.memory.View;
import dev.hustings.memory.Writing;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AgreementTest {
    private static final Topology THREE = Topology.complete(3);
    private static final ExtendedAgreement<Long> EXTENDED = new ExtendedAgreement<>();

    @Test
    void safeAgreementIsConsensusOnEveryScheduleWithoutCrashes() {
        assertThat(Checker.of(consensusBy(new SafeAgreement<>())).run().kind()).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @Test
    void onlyACrashInTheDoorwayKeepsOthersWaiting() {
        var safe = consensusBy(new SafeAgreement<>());

        assertThat(endings(safe, crashOnWriting(SafeAgreement.Entry::isInDoorway)))
                .contains(Status.STALLED)
                .doesNotContain(Status.VIOLATED);
        assertThat(endings(safe, crashOnWriting(entry -> !entry.isInDoorway()))).containsOnly(Status.COMPLETED);
    }

    @Test
    void extendedAgreementOutlivesACrashAtAnyWrite() {
        for (int write = 1; write <= 12; write++) {
            Fault crash = Faults.crash(Faults.SOURCE).afterMessages(write, Writing.class);

            assertThat(endings(consensusBy(EXTENDED), crash)).containsOnly(Status.COMPLETED);
        }
    }

    @Test
    void votingAnyValueAfterAnAbortGivesTwoDecisions() {
        assertThat(scripted(true)).containsExactly(Optional.of(1L), Optional.empty(), Optional.of(3L));
    }

    @Test
    void votingOnesOwnProposalOfTheRoundGivesOne() {
        assertThat(scripted(false)).containsExactly(Optional.of(1L), Optional.empty(), Optional.of(1L));
    }

    @Test
    void readingOnlyAbortsAdoptsOnesOwnVote() {
        var mine = new CommitAdopt.Ballot<>(1, CommitAdopt.Sight.MIXED, Optional.empty());
        var theirs = new CommitAdopt.Ballot<>(2, CommitAdopt.Sight.MIXED, Optional.empty());

        assertThat(CommitAdopt.step(mine, new View<>(List.of(Optional.of(mine), Optional.of(theirs))))
                        .grade())
                .contains(new CommitAdopt.Grade<>(false, 1));
    }

    /**
     * p commits 1 in round 1, and q and r adopt it. Then q stops in the next doorway, and r aborts. A turn is a write
     * and its snapshot, and the first announces only the input, as a simulator's does.
     */
    private static List<Optional<Long>> scripted(boolean votesItsInput) {
        int p = 0;
        int q = 1;
        int r = 2;
        Map<Integer, Rounds<Long>> states = new TreeMap<>();
        View<Rounds<Long>> memory = View.blank(3);
        for (int[] burst : new int[][] {{p, 2}, {q, 4}, {p, 3}, {q, 2}, {r, 5}, {q, 1}, {r, 5}}) {
            int process = burst[0];
            long input = process + 1L;
            for (int turn = 0; turn < burst[1]; turn++) {
                Rounds<Long> before = states.putIfAbsent(process, EXTENDED.start(process, input));
                if (before != null) {
                    memory = memory.with(process, before);
                    Rounds<Long> after = EXTENDED.next(before, memory);
                    boolean free = votesItsInput
                            && before.current().aborted()
                            && before.current().ballot().isEmpty();
                    states.put(
                            process, free ? after.withCurrent(after.current().with(CommitAdopt.vote(input))) : after);
                }
            }
        }
        return states.values().stream().map(EXTENDED::output).toList();
    }

    private static Fault crashOnWriting(Predicate<SafeAgreement.Entry<?>> aim) {
        Filter filter = Filter.matching(Writing.class, write -> aim.test((SafeAgreement.Entry<?>) write.state()));
        return Faults.crash(Faults.SOURCE).when(new Trigger.AfterMessages(1, filter));
    }

    private static List<Status> endings(Scenario<Decisions> scenario, Fault fault) {
        return IntStream.range(0, 100)
                .mapToObj(seed -> Simulator.run(scenario.plus(List.of(fault)).withSeed(seed))
                        .status())
                .toList();
    }

    private static Scenario<Decisions> consensusBy(Code<Long, ?, Long> code) {
        var program = Program.of(code, List.of(1L, 2L, 3L), 0, DecisionTask.CONSENSUS);
        return Scenario.of(SharedMemory.algorithm("agreement", known -> program), THREE)
                .withSeed(1);
    }
}
