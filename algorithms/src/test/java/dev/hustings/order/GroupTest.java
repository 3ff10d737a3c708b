package dev.hustings.order;

import static dev.hustings.faults.Links.oneWay;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.order.Notice.Delivered;
import dev.hustings.order.Notice.Reason;
import dev.hustings.order.Notice.Refused;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Violation;
import dev.hustings.simulator.Latency;
import dev.hustings.simulator.Simulation;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stories of a group that applications drive. Position 0 is the first sequencer. */
class GroupTest {
    private record Heard(int position, Notice notice) {}

    private final List<Heard> heard = new ArrayList<>();
    private final Deque<Heard> wishes = new ArrayDeque<>();
    private Simulation<OrderResult> group;
    private int size;
    private boolean timeIsUp;

    @Test
    void aLonePayloadWaitsForNoBatchAndNoTick() {
        start(5);
        group.give(3, Multicast.of("a"));
        pass(1);

        assertThat(IntStream.range(0, 5).mapToObj(this::deliveredAt)).containsOnly(List.of("a"));
    }

    @Test
    void aWrongGuessIsRevokedAndTheRightOneFollows() {
        start(3, Faults.hold(oneWay(2, 0)));
        group.give(2, Multicast.of("slow"));
        pass(1);
        group.give(0, Multicast.of("quick"));
        pass(1);
        group.inject(Faults.release(oneWay(2, 0)));
        finish();

        assertThat(storyAt(2))
                .containsExactly("guess slow", "guess quick", "revoked", "guess quick", "quick", "guess slow", "slow");
    }

    @Test
    void aSequencerThatIsCutOffDeliversNothingOnItsOwnWord() {
        start(3, Faults.partition(0));
        group.give(0, Multicast.of("alone"));
        group.give(1, Multicast.of("together"));
        pass(2000);
        assertThat(storyAt(0)).containsExactly("guess alone");

        group.inject(Faults.heal(Links.all()));
        finish();

        assertThat(deliveredAt(0)).containsExactly("together", "alone");
    }

    @Test
    void whatACrashedSequencerDeliveredSurvivesEvenIfItsSuccessorNeverSawIt() {
        start(3, Faults.cut(0, 1));
        group.give(0, Multicast.of("first"));
        pass(1);
        assertThat(deliveredAt(0)).containsExactly("first");

        group.inject(Faults.crash(0));
        group.give(1, Multicast.of("second"));

        assertThat(finish().failovers()).isEqualTo(1);
        assertThat(deliveredAt(1)).containsExactly("first", "second");
    }

    @Test
    void anOrderThatArrivesAfterTheStopIsNotAcknowledged() {
        start(
                3,
                Faults.hold(oneWay(0, 2)),
                Faults.cut(0, 1),
                Faults.lose(Links.all()).ofType(Message.Closing.class));
        group.give(0, Multicast.of("late"));
        group.inject(Faults.suspect(Links.around(0)));
        group.give(1, Multicast.of("early"));
        pass(10);
        group.inject(Faults.release(oneWay(0, 2)));
        pass(10);
        assertThat(deliveredAt(2)).isEmpty();

        group.inject(Faults.crash(0));
        group.inject(Faults.heal(Links.between(1, 2)));
        finish();

        assertThat(deliveredAt(2)).isEqualTo(deliveredAt(1)).containsExactly("early");
    }

    @Test
    void aRestartedMemberCannotVouchForALogThatItForgot() {
        start(3, Faults.cut(0, 2));
        group.give(0, Multicast.of("first"));
        pass(1);
        group.inject(Faults.partition(0));
        group.inject(Faults.restart(1));
        group.give(2, Multicast.of("second"));
        pass(3000);
        assertThat(deliveredAt(2)).isEmpty();

        group.inject(Faults.heal(Links.all()));
        finish();

        assertThat(deliveredAt(2)).containsExactly("first", "second");
    }

    @Test
    void everyMemberCanRestartInTurn() {
        start(3);
        for (int position : List.of(2, 0, 1, 2, 0)) {
            group.give(position, Multicast.of("before " + position));
            pass(300);
            heard.clear();
            group.inject(Faults.restart(position));
            pass(1500);
            assertThat(noticesAt(position)).contains(new Notice.Recovered());
        }

        assertThat(finish().delivered()).isEqualTo(5);
    }

    @Test
    void followersThatRestartTogetherRecoverFromASequencerThatDidNot() {
        start(3);
        group.give(1, Multicast.of("kept"));
        pass(300);
        List.of(1, 2).forEach(position -> group.inject(Faults.crash(position).lasting(Duration.ofSeconds(2))));
        pass(4000);
        group.give(2, Multicast.of("next"));

        assertThat(finish().delivered()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 4})
    void aGroupThatRestartsAsAWholeSaysSoAndStartsAfresh(int members) {
        start(members);
        group.give(0, Multicast.of("lost"));
        pass(300);
        heard.clear();
        IntStream.range(0, members).forEach(position -> group.inject(Faults.restart(position)));
        pass(1500);
        for (String text : List.of("new", "newer", "newest")) {
            group.give(0, Multicast.of(text));
            pass(500);
        }

        for (int position = 0; position < members; position++) {
            assertThat(noticesAt(position)).containsSubsequence(new Notice.Afresh(), new Notice.Recovered());
            assertThat(deliveredAt(position)).containsExactly("new", "newer", "newest");
        }
        assertThat(finish().delivered()).isEqualTo(3);
    }

    @Test
    void aGroupForApplicationsOutlivesTheDefaultHorizon() {
        start(3);
        pass(Horizon.DEFAULT.time().toMillis() + 1000);
        group.give(1, Multicast.of("late"));

        assertThat(finish().delivered()).isEqualTo(1);
    }

    @Test
    void aWorkloadThatOutlastsItsHorizonIsToldWhatToRaise() {
        var slow = TotalOrder.totalOrder().with("rate", 1).with("messages", 200);

        var outcome = Simulator.run(Scenario.of(slow, Topology.complete(1)).withSeed(1));

        assertThat(outcome.diagnosis().details().get(0)).contains("horizon", "raise --max-time");
        assertThat(outcome.result().summary()).containsEntry("hit rate", "no guesses");
    }

    @Test
    void groupsThatAllRestartAtOddMomentsBreakNothing() {
        int afresh = 0;
        for (int seed = 0; seed < Integer.getInteger("hustings.restarts", 100); seed++) {
            var random = new Random(seed);
            int members = 1 + seed % 4;
            Fault[] crashes = IntStream.range(0, 2 * members)
                    .mapToObj(turn -> Faults.crash(turn % members)
                            .at(Duration.ofMillis(100 + 900L * (turn / members) + random.nextInt(150)))
                            .lasting(Duration.ofMillis(1 + random.nextInt(120))))
                    .toArray(Fault[]::new);
            var network = Network.of(TotalOrder.totalOrder(), Topology.complete(members))
                    .withSeed(seed)
                    .withHorizon(Horizon.DEFAULT.withTime(Duration.ofSeconds(5)));
            heard.clear();

            var outcome = new Simulation<>(Scenario.of(network, crashes), Latency.LAN, listener()).finish();

            assertThat(outcome.diagnosis().violation()).as("%s", outcome).isEmpty();
            afresh += noticesAt(0).contains(new Notice.Afresh()) ? 1 : 0;
        }
        assertThat(afresh).isGreaterThan(30);
    }

    @Test
    void anIdleSenderGetsAllItsCreditBack() {
        start(3);
        pass(1);
        Multicast small = Multicast.of("small");
        heard.clear();
        group.give(1, small);
        pass(500);

        assertThat(noticesAt(1))
                .filteredOn(Notice.Room.class::isInstance)
                .containsExactly(new Notice.Room(small.weight()));
    }

    @Test
    void oneMemberThatCannotHearTheSequencerDoesNotUnseatItAndKeepsUpThroughTheOthers() {
        start(3, Faults.cut(oneWay(0, 2)));
        group.give(2, Multicast.of("a"));
        pass(5000);

        assertThat(finish().failovers()).isZero();
        assertThat(deliveredAt(2)).containsExactly("a");
    }

    @Test
    void aSequencerThatCanSendButNotHearGivesWay() {
        start(3, Faults.cut(oneWay(1, 0)), Faults.cut(oneWay(2, 0)));
        group.give(2, Multicast.of("a"));
        pass(2000);

        assertThat(deliveredAt(1)).containsExactly("a");
    }

    @Test
    void theGuessOfAPacketThatWillNeverBeOrderedIsRevoked() {
        start(3, Faults.cut(0, 2));
        group.give(2, Multicast.of("orphan"));
        pass(1);
        group.inject(Faults.crash(2));
        pass(3000);

        assertThat(storyAt(1)).containsExactly("guess orphan", "revoked");
    }

    @Test
    void aMemberWithinTheBacklogIsSentWhatItMissedAndOnePastItASnapshot() {
        start(TotalOrder.forApplications().with("backlog", 2000), 3);
        assertThat(snapshotsAfterMissing(5)).isEmpty();
        assertThat(snapshotsAfterMissing(50)).containsExactly(new Notice.Restored(55, Payload.of("55 payloads")));
        finish();
    }

    @Test
    void aSenderThatOutrunsTheGroupIsRefusedUntilThereIsRoom() {
        start(3, Faults.hold(Links.around(1)));
        var large = new Multicast(List.of(new Payload(new byte[60_000])));
        IntStream.range(0, 40).forEach(count -> group.give(1, large));
        pass(10);
        long refused = noticesAt(1).stream()
                .filter(new Refused(Reason.NO_ROOM, large)::equals)
                .count();
        assertThat(refused).as("all but a window of 8 and a queue of 17").isEqualTo(15);

        heard.clear();
        group.inject(Faults.release(Links.around(1)));

        assertThat(finish().delivered()).isEqualTo(40 - refused);
        assertThat(noticesAt(1)).anyMatch(Notice.Room.class::isInstance);
    }

    @Test
    void anOversizedPayloadIsRefusedToItsSenderWithAllThatCameWithIt() {
        start(3);
        Multicast oversized = Multicast.of(Payload.of("small"), new Payload(new byte[65_537]));
        group.give(1, oversized);
        group.give(1, Multicast.of(new Payload(new byte[65_536])));
        group.give(1, new Finish());
        group.give(1, Multicast.of("late"));

        assertThat(finish().delivered()).isEqualTo(1);
        assertThat(noticesAt(1))
                .contains(new Refused(Reason.TOO_LARGE, oversized), new Refused(Reason.FINISHED, Multicast.of("late")));
    }

    @Test
    void theJudgeCatchesASequencerThatDeliversWithoutAMajority() {
        Fault lie = Faults.alter(
                oneWay(1, 0),
                Message.Status.class,
                status -> new Message.Status(
                        status.epoch(),
                        new Report(0, 1, false, Report.Recall.WHOLE, 0),
                        status.echo(),
                        status.hint(),
                        status.bulletin()));
        start(
                3,
                lie,
                Faults.cut(oneWay(0, 1)),
                Faults.cut(0, 2),
                Faults.crash(0).onOutput(Delivered.class));
        group.give(0, Multicast.of("a"));
        group.give(2, Multicast.of("b"));

        assertThat(group.finish().diagnosis().violation())
                .map(Violation::property)
                .hasValue(OrderProblem.TOTAL_ORDER);
    }

    private List<Notice> snapshotsAfterMissing(int payloads) {
        group.inject(Faults.partition(2));
        pass(1000);
        for (int count = 0; count < payloads; count++) {
            group.give(1, Multicast.of("x"));
            pass(1);
        }
        group.inject(Faults.heal(Links.all()));
        pass(1000);
        return noticesAt(2).stream().filter(Notice.Restored.class::isInstance).toList();
    }

    private void start(int members, Fault... faults) {
        start(TotalOrder.forApplications(), members, faults);
    }

    private void start(Algorithm<OrderResult> algorithm, int members, Fault... faults) {
        size = members;
        var scenario =
                Scenario.of(algorithm, Topology.complete(members), faults).withSeed(1);
        group = new Simulation<>(
                scenario,
                Latency.LAN,
                Observer.tracing(entry -> timeIsUp |= entry instanceof Entry.Injected fault
                                && fault.fault().startsWith("end of duplicate"))
                        .and(listener()));
    }

    private Observer listener() {
        return new Observer() {
            @Override
            public void output(int position, Object output) {
                (output instanceof Notice.SnapshotWanted ? wishes : heard).add(new Heard(position, (Notice) output));
            }
        };
    }

    /** Lets virtual time pass, and supplies the snapshots that are asked for. */
    private void pass(long millis) {
        // The end of a fault that strikes nothing marks the moment.
        group.inject(Faults.duplicate(Links.all()).withRate(0).lasting(Duration.ofMillis(millis)));
        timeIsUp = false;
        while (!timeIsUp && group.step()) {
            for (Heard wish = wishes.poll(); wish != null; wish = wishes.poll()) {
                Checkpoint checkpoint = ((Notice.SnapshotWanted) wish.notice()).checkpoint();
                group.give(wish.position(), new Snapshot(checkpoint, Payload.of(checkpoint.messages() + " payloads")));
            }
        }
    }

    private OrderResult finish() {
        IntStream.range(0, size).forEach(position -> group.give(position, new Finish()));
        pass(10_000);
        Outcome<OrderResult> outcome = group.finish();
        assertThat(outcome.status()).as("%s", outcome).isEqualTo(Status.COMPLETED);
        return outcome.result();
    }

    private List<Notice> noticesAt(int position) {
        return heard.stream()
                .filter(one -> one.position() == position)
                .map(Heard::notice)
                .toList();
    }

    private List<String> storyAt(int position) {
        List<String> story = new ArrayList<>();
        for (Notice notice : noticesAt(position)) {
            if (notice instanceof Notice.Optimistic guess) {
                guess.packet().payloads().forEach(payload -> story.add("guess " + payload.text()));
            } else if (notice instanceof Delivered delivered) {
                delivered.packet().payloads().forEach(payload -> story.add(payload.text()));
            } else if (notice instanceof Notice.Revoked) {
                story.add("revoked");
            }
        }
        return story;
    }

    private List<String> deliveredAt(int position) {
        return storyAt(position).stream()
                .filter(line -> !line.startsWith("guess ") && !line.equals("revoked"))
                .toList();
    }
}
