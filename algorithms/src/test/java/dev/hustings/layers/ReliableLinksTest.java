package dev.hustings.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.layers.Frame.Batch;
import dev.hustings.network.Network;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.random.Dice;
import dev.hustings.ring.Rings;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Port;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReliableLinksTest {
    private static final Window WINDOW = new Window(2, 3);

    private final List<Batch<Integer>> wire = new ArrayList<>();
    private final List<Integer> delivered = new ArrayList<>();
    private Outbox<Integer> outbox = Outbox.of(0);
    private Inbox<Integer> inbox = Inbox.of(0);

    @Test
    void aLoneMessageGoesAtOnceAndBatchesFormWhileTheWindowIsFull() {
        send(1, 2, 3, 4, 5, 6);
        assertThat(wire).extracting(Batch::messages).containsExactly(List.of(1), List.of(2));

        deliver(wire.get(0));
        deliver(wire.get(1));

        assertThat(wire).extracting(Batch::messages).endsWith(List.of(3, 4, 5), List.of(6));
        assertThat(outbox.backlog()).isEqualTo(4);
    }

    @Test
    void deliversEverythingOnceAndInOrderOverALinkThatLosesRepeatsAndReorders() {
        var dice = new Dice(1, "link");
        int sent = 0;
        for (int step = 0; step < 200_000 && (sent < 2000 || !outbox.isEmpty()); step++) {
            if (sent < 2000 && dice.chance(0.3)) {
                send(sent++);
            } else if (wire.isEmpty() || dice.chance(0.05)) {
                outbox = outbox.tick();
                flush();
            } else if (dice.chance(0.3)) {
                wire.remove(dice.below(wire.size()));
            } else {
                deliver(dice.chance(0.2) ? dice.pick(wire) : wire.remove(dice.below(wire.size())));
            }
        }

        assertThat(delivered).isEqualTo(IntStream.range(0, 2000).boxed().toList());
        assertThat(inbox.early()).isEmpty();
    }

    @Test
    void aSilentReceiverGetsOnlyTheOldestBatchAtEachTick() {
        send(1, 2);
        for (int tick = 0; tick < 10; tick++) {
            wire.clear();
            outbox = outbox.tick();
            flush();
        }

        assertThat(wire).extracting(Batch::number).containsExactly(0L);
    }

    @Test
    void trafficFromTheSendersEarlierLifeIsIgnored() {
        send(1, 2);
        deliver(wire.get(0));
        Frame.Ack<Integer> oldAck = inbox.ack();

        outbox = Outbox.of(1);
        send(7);
        assertThat(outbox.acknowledge(oldAck).isEmpty()).isFalse();
        deliver(wire.get(2));
        deliver(wire.get(1));

        assertThat(delivered).containsExactly(1, 7);
    }

    @Test
    void aRestartedReceiverGetsWhatWasNotAcknowledgedAndNothingOlder() {
        send(1, 2);
        deliver(wire.get(0));
        delivered.clear();

        inbox = Inbox.of(1);
        deliver(wire.get(0));
        assertThat(delivered).isEmpty();
        deliver(wire.get(2));

        assertThat(delivered).containsExactly(2);
        assertThat(outbox.isEmpty()).isTrue();
    }

    @Test
    void anElectionThatNeedsPerfectLinksSurvivesLossyOnesInsideTheLayer() {
        Algorithm<ElectionResult> plain = Rings.dkr();
        Algorithm<ElectionResult> wrapped = Algorithm.named("reliable-dkr", Election.ONE_LEADER)
                .runsOn(Shape.RING)
                .usesTimers()
                .tolerates(
                        "link faults",
                        known -> Tolerance.any(
                                FaultKind.LOSS, FaultKind.DUPLICATION, FaultKind.REORDERING, FaultKind.CUT))
                .build(known -> ReliableLinks.around(electing(plain.protocol().apply(known))));

        FuzzReport<ElectionResult> report =
                Fuzzer.of(Scenario.of(wrapped, Topology.ring(5)).withSeed(1)).run(300);

        assertThat(report.failure()).as("%s", report).isEmpty();
        assertThat(Simulator.run(Scenario.of(
                                        plain,
                                        Topology.ring(5),
                                        Faults.lose(Links.all()).withRate(0.4))
                                .withSeed(1))
                        .isCompleted())
                .isFalse();
    }

    @Test
    void aSendPastTheBacklogComesBackAsFailed() {
        List<Integer> failed = new ArrayList<>();
        var burst = new Protocol<Boolean, Integer, Leader>() {
            @Override
            public Boolean start(Self self, Effects<Integer, Leader> effects) {
                IntStream.range(0, self.id() == 1 ? 7 : 0).forEach(number -> effects.send(Port.of(0), number));
                return true;
            }

            @Override
            public Boolean receive(Boolean state, Port from, Integer number, Effects<Integer, Leader> effects) {
                return delivered.add(number);
            }

            @Override
            public Boolean sendFailed(Boolean state, Port port, Integer number, Effects<Integer, Leader> effects) {
                return failed.add(number);
            }
        };
        var algorithm = Algorithm.named("burst", Election.ONE_LEADER)
                .usesTimers()
                .build(ReliableLinks.around(burst, WINDOW, 5, Duration.ofMillis(100)));

        Simulator.run(Scenario.of(Network.of(algorithm, Topology.complete(2)).withIds(1, 2)));

        assertThat(delivered).containsExactly(0, 1, 2, 3, 4);
        assertThat(failed).containsExactly(5, 6);
    }

    @SuppressWarnings("unchecked")
    private static Protocol<Object, Object, Leader> electing(Protocol<?, ?, ?> protocol) {
        return (Protocol<Object, Object, Leader>) protocol;
    }

    private void send(int... messages) {
        for (int message : messages) {
            outbox = outbox.offer(message);
            flush();
        }
    }

    private void deliver(Batch<Integer> batch) {
        inbox = inbox.receive(batch, WINDOW, delivered::add);
        outbox = outbox.acknowledge(inbox.ack());
        flush();
    }

    private void flush() {
        outbox = outbox.flush(WINDOW, message -> 1, wire::add);
    }
}
