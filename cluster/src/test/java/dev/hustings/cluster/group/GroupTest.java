package dev.hustings.cluster.group;

import static dev.hustings.cluster.node.TestNodes.PATIENCE;
import static dev.hustings.cluster.node.TestNodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.cluster.host.HostMetrics;
import dev.hustings.cluster.links.LinkMetrics;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.cluster.node.TestNodes;
import dev.hustings.multicast.Payload;
import dev.hustings.order.Notice;
import dev.hustings.views.GroupEvent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.pekko.Done;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.pattern.StatusReply;
import org.apache.pekko.stream.KillSwitches;
import org.apache.pekko.stream.SharedKillSwitch;
import org.apache.pekko.stream.javadsl.Sink;
import org.apache.pekko.stream.javadsl.Source;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupTest {
    private final List<ActorSystem<Void>> nodes = TestNodes.all();
    private final List<Address> members = TestNodes.addresses();
    private final List<CompletionStage<Membership>> joined = new ArrayList<>();
    private final SharedKillSwitch streams = KillSwitches.shared("test");

    @TempDir
    Path data;

    @AfterEach
    void close() {
        TestNodes.heal();
        streams.shutdown();
        joined.forEach(member ->
                member.thenCompose(Membership::close).toCompletableFuture().join());
    }

    @Test
    void streamsDeliverOneOrderThatKeepsEachSenders() {
        List<CompletableFuture<List<Long>>> orders = IntStream.range(0, 3)
                .mapToObj(node -> Source.range(0, 9999)
                        .map(i -> Payload.of(3L * i + node))
                        .viaMat(totalOrder(node).flow(), (unused, member) -> joined.add(member))
                        .via(streams.flow())
                        .collectType(Notice.Delivered.class)
                        .mapConcat(delivered -> delivered.packet().payloads())
                        .map(Payload::number)
                        .runWith(gather(30_000), nodes.get(node)))
                .toList();

        List<Long> order = orders.get(0).join();
        assertThat(orders).allMatch(other -> other.join().equals(order));
        for (long node : List.of(0, 1, 2)) {
            assertThat(order.stream().filter(number -> number % 3 == node))
                    .hasSize(10_000)
                    .isSorted();
        }
    }

    @Test
    void aStalledReaderStopsTheSendersOfAnOrderedGroupAndMissesNothing() {
        assertBackpressure(
                node -> totalOrder(node).with("backlog", 1 << 20),
                notice -> notice instanceof Notice.Delivered delivered
                        ? delivered.packet().payloads()
                        : List.of());
    }

    @Test
    void aStalledReaderStopsTheSendersOfAGroupWithViewsAndMissesNothing() {
        assertBackpressure(
                // With a third member, the sender could begin in a view without the reader.
                node -> Group.views("pair", members.subList(0, 2), data.resolve("pair-" + node))
                        .with("backlog", 64),
                event -> event instanceof GroupEvent.Delivered delivered ? delivered.payloads() : List.of());
    }

    @Test
    void typedMembersJoinMulticastFlushAndLeave() {
        TestProbe<GroupEvent> events = TestProbe.create(nodes.get(0));
        TestProbe<StatusReply<Done>> replies = TestProbe.create(nodes.get(0));
        ViewDiary other = diary(1);
        ActorRef<GroupMember.Command> member =
                nodes.get(0).systemActorOf(GroupMember.create(views(0), events.ref()), "member", Props.empty());

        assertThat(next(events, GroupEvent.Installed.class).view().size()).isEqualTo(2);
        member.tell(new GroupMember.Send(new Payload(new byte[100_000]), replies.ref()));
        assertThat(replies.receiveMessage(PATIENCE).getError()).hasMessageContaining("100,000 bytes is too large");
        member.tell(new GroupMember.Send(Payload.of(7), replies.ref()));
        member.tell(new GroupMember.Flush());
        assertThat(replies.receiveMessage(PATIENCE).isSuccess()).isTrue();
        assertThat(next(events, GroupEvent.Delivered.class).payloads()).containsExactly(Payload.of(7));
        next(events, GroupEvent.Installed.class);
        member.tell(new GroupMember.Leave());

        next(events, GroupEvent.Left.class);
        events.expectTerminated(member, PATIENCE);
        eventually(() -> assertThat(other.positions()).containsExactly(1));
    }

    @Test
    void aMemberThatIsCutOffMergesBackWithoutARestartAndIsCounted() {
        List<ViewDiary> diaries = List.of(diary(0), diary(1), diary(2));
        awaitView(diaries, 0, 1, 2);

        TestNodes.isolate(2);
        awaitView(diaries.subList(0, 2), 0, 1);
        HostMetrics metrics = diaries.get(0).member.join().metrics();
        assertThat(metrics.suspected()).contains(members.get(2));
        assertThat(metrics.suspicions()).isPositive();
        eventually(() ->
                assertThat(diaries.get(0).member.join().metrics().linkDepth()).isPositive());

        TestNodes.heal();
        awaitView(diaries, 0, 1, 2);
        eventually(() -> assertThat(diaries.get(0).member.join().metrics().retransmissions())
                .isPositive());
        diaries.get(0).assertAgreesWith(diaries.get(1));
    }

    @Test
    void aDeafMemberThatAccusesItsPeersAndExitsLeavesTheMajorityItsGroup() {
        List<Journal> journals = List.of(journal(0), journal(1), journal(2));
        nodes.forEach(node -> Switchboard.of(node).dropFramesTo(members.get(2)::equals));
        eventually(() ->
                assertThat(journals.get(2).member.join().metrics().suspected()).isNotEmpty());

        journals.get(1).member.join().multicast(Payload.of(1));
        eventually(() -> assertThat(journals.get(0).numbers()).containsExactly(1L));
        journals.get(2).member.join().close();
        journals.get(1).member.join().multicast(Payload.of(2));

        eventually(() -> assertThat(journals.get(0).numbers()).containsExactly(1L, 2L));
        assertThat(journals.get(2).numbers()).isEmpty();
        assertThat(nodes).noneMatch(node -> node.whenTerminated().isCompleted());
    }

    @Test
    void aCutBeforeFirstContactLeaksNothingAndHealingLeavesNoTrace() {
        TestNodes.isolate(1);
        List<Journal> journals = new ArrayList<>(List.of(journal(0), journal(1)));
        journals.get(1).member.join().multicast(Payload.of(1));
        eventually(() -> assertThat(link(journals.get(0)).silence()).isGreaterThan(Duration.ofMillis(200)));
        assertThat(link(journals.get(0))).matches(link -> !link.hasMet() && link.received() == 0);

        TestNodes.heal();
        journals.add(journal(2));

        eventually(
                () -> assertThat(journals).allMatch(journal -> journal.numbers().equals(List.of(1L))));
    }

    @Test
    void aGroupWhoseMembersAllStoppedStartsAgainFromTheirFolders() {
        for (long round : List.of(1L, 2L)) {
            List<Journal> journals = List.of(journal(0), journal(1), journal(2));
            journals.get(2).member.join().multicast(Payload.of(round));

            eventually(() ->
                    assertThat(journals).allMatch(journal -> journal.numbers().equals(List.of(round))));
            journals.forEach(journal ->
                    journal.member.join().close().toCompletableFuture().join());
        }
    }

    @Test
    void aSenderThatIgnoresBackpressureIsRefusedAndNotDroppedSilently() {
        Membership alone = journal(1).member.join();
        var payload = new Payload(new byte[60_000]);

        List<CompletableFuture<Done>> answers = Stream.generate(
                        () -> alone.multicast(payload).toCompletableFuture())
                .limit(400)
                .toList();

        assertThat(answers.get(0)).isCompleted();
        assertThat(answers.get(200)).isNotDone();
        assertThatThrownBy(answers.get(399)::join).hasMessageContaining("outrun the group");
        alone.close();
        assertThatThrownBy(answers.get(200)::join).hasMessageContaining("has left");
    }

    @Test
    void badInputIsRefusedAndLeavesTheFolderFree() {
        assertThatThrownBy(() -> totalOrder(0).with("timeot", "1s")).hasMessageContaining("timeout");
        assertThatThrownBy(() -> totalOrder(0).with("timeout", "1ms").join(nodes.get(0), event -> {}))
                .hasMessageContaining("at least two ticks");
        Membership member = journal(0).member.join();

        assertThatThrownBy(member::flush).hasMessageContaining("only a group with views");
        assertThatThrownBy(() -> totalOrder(0).join(nodes.get(1), event -> {})).hasMessageContaining("is in use");
        assertThatThrownBy(() -> Source.single(new Payload(new byte[100_000]))
                        .viaMat(totalOrder(1).flow(), (unused, joining) -> joined.add(joining))
                        .runWith(Sink.ignore(), nodes.get(1))
                        .toCompletableFuture()
                        .join())
                .hasMessageContaining("too large");
    }

    /** Member 0 sends 60 MB while member 1 reads nothing, and then everything. */
    private <E> void assertBackpressure(IntFunction<Group<E>> group, Function<E, List<Payload>> payloads) {
        int count = 2000;
        var taken = new AtomicInteger();
        var mayRead = new CompletableFuture<Done>();
        CompletableFuture<List<Long>> read = Source.<Payload>empty()
                .viaMat(group.apply(1).with("timeout", "60s").flow(), (unused, member) -> joined.add(member))
                .via(streams.flow())
                .mapAsync(1, event -> mayRead.thenApply(done -> event))
                .mapConcat(payloads::apply)
                .map(Payload::number)
                .runWith(gather(count), nodes.get(1));
        Source.range(0, count - 1)
                .map(i -> new Payload(
                        Arrays.copyOf(Payload.of(taken.getAndIncrement()).bytes(), 30_000)))
                .viaMat(group.apply(0).with("timeout", "60s").flow(), (unused, member) -> joined.add(member))
                .via(streams.flow())
                .runWith(Sink.ignore(), nodes.get(0));
        Membership sender = joined.get(1).toCompletableFuture().join();
        if (sender.members().size() > 2) {
            joined.add(CompletableFuture.completedFuture(
                    group.apply(2).with("timeout", "60s").join(nodes.get(2), event -> {})));
        }

        eventually(() -> assertThat(taken).hasValueGreaterThan(140));
        int stalledAt = awaitStandstill(taken, sender);
        assertThat(stalledAt).isLessThan(count / 3);
        mayRead.complete(Done.done());

        assertThat(read.join()).isEqualTo(LongStream.range(0, count).boxed().toList());
        assertThat(sender.metrics().suspicions()).isZero();
    }

    /** Waits until the count has stayed the same while the sender heard five more messages from the reader. */
    private static int awaitStandstill(AtomicInteger count, Membership sender) {
        int before;
        do {
            before = count.get();
            long heard = sender.metrics().links().get(0).received();
            eventually(
                    () -> assertThat(sender.metrics().links().get(0).received()).isGreaterThan(heard + 5));
        } while (count.get() != before);
        return before;
    }

    /** Completes with the first numbers, but keeps the stream, and so the member, running. */
    private static Sink<Long, CompletableFuture<List<Long>>> gather(int count) {
        List<Long> numbers = new ArrayList<>();
        var all = new CompletableFuture<List<Long>>();
        return Sink.<Long>foreach(number -> {
                    if (numbers.add(number) && numbers.size() == count) {
                        all.complete(List.copyOf(numbers));
                    }
                })
                .mapMaterializedValue(done -> all.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS));
    }

    private static <E> E next(TestProbe<GroupEvent> events, Class<E> type) {
        return Stream.generate(() -> events.receiveMessage(PATIENCE))
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    private static void awaitView(List<ViewDiary> diaries, Integer... positions) {
        eventually(() -> diaries.forEach(diary -> assertThat(diary.positions()).containsExactly(positions)));
    }

    private static LinkMetrics link(Journal journal) {
        return journal.member.join().metrics().links().get(0);
    }

    private Group<Notice> totalOrder(int node) {
        return Group.totalOrder(data.toString(), members, data.resolve("order-" + node));
    }

    private Group<GroupEvent> views(int node) {
        return Group.views(data.toString(), members, data.resolve("views-" + node));
    }

    private Journal journal(int node) {
        Journal journal = Journal.join(nodes.get(node), totalOrder(node));
        joined.add(journal.member);
        return journal;
    }

    private ViewDiary diary(int node) {
        ViewDiary diary = ViewDiary.join(nodes.get(node), views(node));
        joined.add(diary.member);
        return diary;
    }
}
