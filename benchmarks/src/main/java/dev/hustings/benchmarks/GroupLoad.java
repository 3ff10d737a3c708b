package dev.hustings.benchmarks;

import dev.hustings.cluster.node.Jvm;
import dev.hustings.input.Text;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** One member's JVM in the {@link GroupSuite}. The load and the measuring are the same for both libraries. */
final class GroupLoad {
    private static final int PAYLOAD_BYTES = 100;
    private static final int IN_FLIGHT = 3000;
    private static final Duration WARM_UP = Duration.ofSeconds(Integer.getInteger("warmup", 9));
    private static final Duration MEASURED = Duration.ofSeconds(2);
    private static final Duration LONE_WARM_UP = Duration.ofSeconds(Integer.getInteger("lone-warmup", 4));
    private static final Duration LONE_MEASURED = Duration.ofMillis(500);

    /** A library's member of a totally ordered group. */
    interface Library {
        int port();

        /** Final deliveries go to {@code deliver}, one at a time. */
        void join(List<Integer> ports, Consumer<ByteBuffer> deliver) throws Exception;

        boolean isSequencer();

        /** Waits until the others have joined. */
        default void awaitMembers() {}

        void multicast(byte[] payload) throws Exception;
    }

    private final Library library;
    private final int me;
    private final Semaphore window = new Semaphore(0);
    private final AtomicLong delivered = new AtomicLong();
    private final long[] latencies = new long[1 << 20];
    private long ownDelivered;
    private long digest;

    private GroupLoad(Library library, int me) {
        this.library = library;
        this.me = me;
    }

    public static void main(String[] args) throws Exception {
        Library library = switch (args[0]) {
            case "hustings" -> new HustingsMember(Path.of(args[2]));
            case "artery" -> new ArteryMember();
            default -> new JGroupsMember();
        };
        var load = new GroupLoad(library, Integer.parseInt(args[1]));
        var commands = new LinkedBlockingQueue<String>();
        Jvm.untilParentEnds(commands::add);
        System.out.println(library.port());
        try {
            while (true) {
                System.out.println(load.obey(Text.items(commands.take())));
            }
        } catch (Exception e) {
            e.printStackTrace(System.err);
            Runtime.getRuntime().halt(1);
        }
    }

    private String obey(List<String> words) throws Exception {
        return switch (words.get(0)) {
            case "join" -> {
                library.join(words.stream().skip(1).map(Integer::valueOf).toList(), this::deliver);
                yield "joined";
            }
            case "role" -> library.isSequencer() ? "sequencer" : "follower";
            case "flood" -> flood();
            case "digest" -> digestOf(Long.parseLong(words.get(1)));
            default -> lone();
        };
    }

    private String flood() throws Exception {
        library.awaitMembers();
        window.release(IN_FLIGHT);
        long sent = sendFor(WARM_UP);
        long before = delivered.get();
        long start = System.nanoTime();
        long measured = sendFor(MEASURED);
        double rate = (delivered.get() - before) * 1e9 / (System.nanoTime() - start);
        // The others started a little later, and must not finish on an idle machine.
        long extra = sendFor(Duration.ofMillis(500));
        window.acquire(IN_FLIGHT);
        return "rate=" + Math.round(rate) + " sent=" + (sent + measured + extra) + percentiles("busy", measured);
    }

    private String lone() throws Exception {
        window.release();
        sendFor(LONE_WARM_UP);
        long measured = sendFor(LONE_MEASURED);
        window.acquire();
        return percentiles("lone", measured);
    }

    private long sendFor(Duration span) throws Exception {
        long sent = 0;
        for (long end = System.nanoTime() + span.toNanos(); System.nanoTime() - end < 0; sent++) {
            window.acquire();
            send();
        }
        return sent;
    }

    private void send() throws Exception {
        library.multicast(ByteBuffer.allocate(PAYLOAD_BYTES)
                .putInt(me)
                .putLong(System.nanoTime())
                .array());
    }

    private void deliver(ByteBuffer payload) {
        int sender = payload.getInt();
        long sentAt = payload.getLong();
        digest = 31 * digest + sentAt + sender;
        delivered.lazySet(delivered.get() + 1);
        if (sender == me) {
            latencies[(int) (ownDelivered++ % latencies.length)] = System.nanoTime() - sentAt;
            window.release();
        }
    }

    private String digestOf(long count) {
        while (delivered.get() < count) {
            LockSupport.parkNanos(1_000_000);
        }
        return delivered.get() + " " + digest;
    }

    /** From multicast to final delivery at the sender, over its latest messages. */
    private String percentiles(String name, long count) {
        long[] sorted = LongStream.range(ownDelivered - Math.min(count, latencies.length), ownDelivered)
                .map(index -> latencies[(int) (index % latencies.length)])
                .sorted()
                .toArray();
        return " " + name + "50=" + sorted[sorted.length / 2] + " " + name + "99=" + sorted[sorted.length * 99 / 100];
    }
}
