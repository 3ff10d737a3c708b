package dev.hustings.cluster.group;

import static dev.hustings.cluster.node.TestNodes.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.node.Jvm;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.cluster.node.TestNodes;
import dev.hustings.multicast.Payload;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Two members here, and the first sequencer in a JVM of its own, all multicasting in a group of each kind. */
@DisabledOnOs(OS.WINDOWS)
class GroupProcessTest {
    private static final long SENDER = 1_000_000_000;

    @TempDir
    Path data;

    /** A member of both groups, whose payloads count up from its own multiple of {@link #SENDER}. */
    static final class Participant implements AutoCloseable {
        final Journal journal;
        final ViewDiary diary;
        private final ScheduledExecutorService sender = Executors.newSingleThreadScheduledExecutor();

        Participant(ActorSystem<?> system, List<Address> members, Path folder, long first) {
            journal = Journal.join(system, Group.totalOrder("order", members, folder.resolve("order")));
            diary = ViewDiary.join(system, Group.views("views", members, folder.resolve("views")));
            var next = new AtomicLong(first);
            var unused = sender.scheduleWithFixedDelay(
                    () -> {
                        Payload payload = Payload.of(next.getAndIncrement());
                        journal.member.join().multicast(payload);
                        diary.member.join().multicast(payload);
                    },
                    0,
                    5,
                    TimeUnit.MILLISECONDS);
        }

        /** Answers each number with the hash of that many deliveries, once it has made them. */
        public static void main(String[] args) {
            List<Address> members = Nodes.parse(args[0]);
            var started = new CompletableFuture<Participant>();
            Jvm.untilParentEnds(line -> {
                int count = Integer.parseInt(line);
                var unused = CompletableFuture.runAsync(() -> {
                    Journal journal = started.join().journal;
                    eventually(() -> assertThat(journal.numbers().size()).isGreaterThanOrEqualTo(count));
                    System.out.println(journal.numbers().subList(0, count).hashCode());
                });
            });
            started.complete(
                    new Participant(Nodes.start(members.get(0)), members, Path.of(args[1]), Long.parseLong(args[2])));
        }

        @Override
        public void close() {
            sender.shutdownNow();
            journal.member.join().close().toCompletableFuture().join();
            diary.member.join().close().toCompletableFuture().join();
        }
    }

    @Test
    void survivorsAgreeThroughAKillARestartAndAFreezeOfTheSequencersProcess() throws Exception {
        List<Address> members = new ArrayList<>(TestNodes.addresses());
        members.set(0, freeAddressBefore(members.get(1)));
        try (var first = new Participant(TestNodes.all().get(1), members, data.resolve("1"), SENDER);
                var second = new Participant(TestNodes.all().get(2), members, data.resolve("2"), 2 * SENDER)) {
            List<Participant> survivors = List.of(first, second);
            try (Jvm victim = start(members, 3 * SENDER)) {
                awaitProgress(survivors, 3, 0, 1, 2);
                assertAgrees(victim, first);
            }
            awaitProgress(survivors, 1, 1, 2);

            try (Jvm reborn = start(members, 4 * SENDER)) {
                awaitProgress(survivors, 4, 0, 1, 2);
                assertThat(first.diary.views())
                        .anyMatch(view -> view.members().get(0).restarts() == 1);
                signal(reborn, "STOP");
                awaitProgress(survivors, 2, 1, 2);
                signal(reborn, "CONT");
                awaitProgress(survivors, 4, 0, 1, 2);
                assertAgrees(reborn, first);
            }

            List<Long> order = first.journal.numbers();
            eventually(() -> assertThat(second.journal.numbers().size()).isGreaterThanOrEqualTo(order.size()));
            assertThat(second.journal.numbers().subList(0, order.size()).equals(order))
                    .isTrue();
            order.stream()
                    .collect(Collectors.groupingBy(number -> number / SENDER))
                    .forEach((sender, numbers) -> assertThat(numbers)
                            .as("no gap, repeat or swap in what %d sent", sender)
                            .isEqualTo(LongStream.range(0, numbers.size())
                                    .mapToObj(i -> sender * SENDER + i)
                                    .toList()));
            first.diary.assertAgreesWith(second.diary);
        }
    }

    /** Waits for the view, and then for new payloads of this sender in both groups. */
    private static void awaitProgress(List<Participant> survivors, long sender, Integer... view) {
        eventually(
                () -> survivors.forEach(one -> assertThat(one.diary.positions()).containsExactly(view)));
        for (Supplier<List<Long>> numbers :
                List.<Supplier<List<Long>>>of(survivors.get(0).journal::numbers, survivors.get(0).diary::numbers)) {
            LongSupplier count = () -> numbers.get().stream()
                    .filter(number -> number / SENDER == sender)
                    .count();
            long before = count.getAsLong();
            eventually(() -> assertThat(count.getAsLong()).isGreaterThan(before + 10));
        }
    }

    private static void assertAgrees(Jvm process, Participant survivor) {
        List<Long> order = survivor.journal.numbers();
        process.writeLine(Integer.toString(order.size()));
        assertThat(process.readLine()).contains(Integer.toString(order.hashCode()));
    }

    private Jvm start(List<Address> members, long first) {
        return Jvm.start(
                Participant.class,
                List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
                List.of(),
                members.stream().map(Addresses::text).collect(joining(",")),
                data.resolve("0").toString(),
                Long.toString(first));
    }

    private static void signal(Jvm child, String name) throws IOException, InterruptedException {
        String command = "kill -" + name + " " + child.process().pid();
        assertThat(new ProcessBuilder("sh", "-c", command).start().waitFor()).isZero();
    }

    /** The member with the lowest port is the first sequencer. */
    private static Address freeAddressBefore(Address other) throws IOException {
        while (true) {
            try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                if (socket.getLocalPort() < other.getPort().orElseThrow()) {
                    return Addresses.parse("127.0.0.1:" + socket.getLocalPort(), Nodes.SYSTEM);
                }
            }
        }
    }
}
