package dev.hustings.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.multicast.Payload;
import dev.hustings.order.Notice.Delivered;
import dev.hustings.order.Notice.Optimistic;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each property can fail. */
class OrderJudgeTest {
    private final Judge<Notice, OrderResult> judge = OrderProblem.UNIFORM.judge(
            new Lineup(Topology.complete(3), new long[] {1, 2, 3}, BitSet.valueOf(new long[] {0b111}), List.of()));

    @Test
    void twoMembersThatDeliverDifferentPacketsBreakTotalOrder() {
        assertThat(deliver(0, 0, sent(0, 0))).isEmpty();
        assertThat(deliver(1, 0, sent(1, 0))).hasValue(OrderProblem.TOTAL_ORDER);
    }

    @Test
    void aGapBreaksTotalOrder() {
        deliver(0, 0, sent(0, 0));
        Packet second = sent(0, 1);
        deliver(0, 1, second);

        assertThat(deliver(1, 1, second)).hasValue(OrderProblem.TOTAL_ORDER);
    }

    @Test
    void aDifferenceOlderThanTheJudgesMemoryShowsWhenTheMemberCatchesUp() {
        List<Packet> order = new ArrayList<>();
        for (int number = 0; number < 20_000; number++) {
            order.add(sent(0, number));
            assertThat(deliver(0, number, order.get(number))).isEmpty();
        }
        Collections.swap(order, 5, 6);

        Stream<String> broken = IntStream.range(0, order.size())
                .mapToObj(at -> deliver(1, at, order.get(at)))
                .flatMap(Optional::stream);

        assertThat(broken.findFirst()).hasValue(OrderProblem.TOTAL_ORDER);
    }

    @Test
    void aPacketThatIsInventedChangedOrRepeatedBreaksIntegrity() {
        Packet real = sent(0, 0);

        assertThat(deliver(0, 0, new Packet(0, real.mark(), real.weight(), List.of(Payload.of("forged")))))
                .hasValue(OrderProblem.INTEGRITY);
        assertThat(deliver(0, 1, real)).isEmpty();
        assertThat(deliver(0, 2, real)).hasValue(OrderProblem.INTEGRITY);
    }

    @Test
    void aPacketThatPassesAnEarlierOneBreaksSenderOrder() {
        sent(0, 0);

        assertThat(deliver(1, 0, sent(0, 1))).hasValue(OrderProblem.SENDER_ORDER);
    }

    @Test
    void aWrongGuessMustBeRevoked() {
        judge.observe(1, new Optimistic(sent(1, 0)));

        assertThat(deliver(1, 0, sent(0, 0))).hasValue(OrderProblem.REVOCATION);
    }

    @Test
    void aSnapshotMustStandForAPointOfTheOrder() {
        deliver(0, 0, sent(0, 0));

        assertThat(judge.observe(1, new Notice.Restored(1, Payload.of(0)))).isEmpty();
        assertThat(judge.observe(2, new Notice.Restored(2, Payload.of(0))))
                .map(Violation::property)
                .hasValue(OrderProblem.TOTAL_ORDER);
    }

    @Test
    void aLiveSenderIsOwedItsPacketsAndEveryoneTheWholeOrder() {
        IntStream.range(0, 3).forEach(member -> judge.observe(member, new Notice.Finished()));
        Packet packet = sent(2, 0);
        assertThat(judge.waiting(member -> false)).containsExactly(2);

        deliver(0, 0, packet);
        assertThat(judge.waiting(member -> member == 2)).containsExactly(1);
    }

    @Test
    void aFreshOrderIsAcceptedOnceEveryMemberHasRestarted() {
        deliver(0, 0, sent(0, 0));
        restart(0, 1, 2);
        Packet fresh = sent(1, 0);

        for (int member = 0; member < 3; member++) {
            assertThat(afresh(member)).isEmpty();
            judge.observe(member, new Notice.Recovered());
            assertThat(deliver(member, 0, fresh)).isEmpty();
        }
        assertThat(afresh(0)).as("again, with no more restarts").hasValue(OrderProblem.TOTAL_ORDER);
    }

    @Test
    void aFreshOrderBreaksTotalOrderWhileAMemberRemembers() {
        restart(0, 1);
        assertThat(afresh(0)).hasValue(OrderProblem.TOTAL_ORDER);

        judge.observe(0, new Notice.Recovered());
        restart(2);
        assertThat(afresh(2)).hasValue(OrderProblem.TOTAL_ORDER);
    }

    @Test
    void aFreshOrderKeepsWhatThePresentLivesHaveDelivered() {
        Packet kept = sent(0, 0);
        deliver(0, 0, kept);
        restart(0, 1, 2);
        deliver(1, 0, kept);
        afresh(0);

        assertThat(deliver(0, 0, sent(2, 0))).hasValue(OrderProblem.TOTAL_ORDER);
    }

    @Test
    void aPacketOfALostOrderMayComeAgainButOnlyOnce() {
        Packet old = sent(0, 0);
        deliver(0, 0, old);
        restart(0, 1, 2);
        afresh(0);

        assertThat(deliver(0, 0, old)).isEmpty();
        assertThat(deliver(0, 1, old)).hasValue(OrderProblem.SENDER_ORDER);
    }

    private void restart(int... members) {
        IntStream.of(members).forEach(member -> judge.observe(member, new Notice.Started(1)));
    }

    private Optional<String> afresh(int member) {
        return judge.observe(member, new Notice.Afresh()).map(Violation::property);
    }

    private Packet sent(int sender, int number) {
        Payload payload = Payload.of(number);
        var packet = new Packet(sender, new Mark(0, number), payload.weight(), List.of(payload));
        judge.observe(sender, new Notice.Sent(packet));
        return packet;
    }

    private Optional<String> deliver(int member, long position, Packet packet) {
        judge.observe(member, new Optimistic(packet));
        return judge.observe(member, new Delivered(position, true, packet)).map(Violation::property);
    }
}
