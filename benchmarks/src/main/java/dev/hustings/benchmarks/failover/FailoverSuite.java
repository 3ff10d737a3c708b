package dev.hustings.benchmarks.failover;

import static java.util.Objects.requireNonNull;

import dev.hustings.cluster.leadership.Loopback;
import dev.hustings.cluster.node.Nodes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The time from a signal to the leader's process until another process leads. Each round has three fresh JVMs. */
public final class FailoverSuite {
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final int ATTEMPTS = 3;
    private static final int PATIENCE_SECONDS = 120;

    private record Line(int node, String text, long nanos) {}

    private record Case(String signal, Contender contender) {
        /** It takes most of a minute, all of it spent waiting for timeouts. */
        boolean isSlow() {
            return contender == Contender.PEKKO || (contender == Contender.JGROUPS && signal.equals("STOP"));
        }
    }

    private FailoverSuite() {}

    /** The quick cases take turns, each with the machine to itself. The slow ones then run once, side by side. */
    public static void run() throws IOException, InterruptedException {
        Map<Case, List<Long>> millis = new LinkedHashMap<>();
        for (String signal : List.of("KILL", "STOP")) {
            Stream.of(Contender.values())
                    .forEach(contender -> millis.put(new Case(signal, contender), new ArrayList<>()));
        }
        List<Callable<Boolean>> slow = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (var entry : millis.entrySet()) {
                if (!entry.getKey().isSlow()) {
                    entry.getValue().add(measure(entry.getKey()));
                } else if (round == 0) {
                    slow.add(() -> entry.getValue().add(measure(entry.getKey())));
                }
            }
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Boolean> done : threads.invokeAll(slow)) {
                done.get();
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        } finally {
            threads.shutdown();
        }
        millis.forEach((measured, times) ->
                print(measured, times, requireNonNull(millis.get(new Case(measured.signal(), Contender.HUSTINGS)))));
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        run();
    }

    private static long measure(Case measured) throws IOException, InterruptedException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            OptionalLong time = round(measured.contender(), measured.signal());
            if (time.isPresent()) {
                return time.getAsLong();
            }
            System.out.println(measured.contender().title + " had no steady leader before the signal, or none after");
        }
        throw new IllegalStateException(measured + " was spoilt " + ATTEMPTS + " times");
    }

    private static void print(Case measured, List<Long> millis, List<Long> ours) {
        System.out.printf(
                Locale.ROOT,
                "new leader after a %-6s  %-22s median %,7.0f ms %6.1fx ours, of %s%n",
                measured.signal().equals("KILL") ? "kill" : "freeze",
                measured.contender().title,
                median(millis),
                median(millis) / median(ours),
                millis);
    }

    private static double median(List<Long> millis) {
        List<Long> sorted = millis.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2.0;
    }

    private static OptionalLong round(Contender contender, String signal) throws IOException, InterruptedException {
        String members = addresses();
        Path data = Files.createTempDirectory("hustings-failover");
        BlockingQueue<Line> lines = new LinkedBlockingQueue<>();
        List<Subject> nodes = new ArrayList<>();
        try {
            List<Line> seen = new ArrayList<>();
            for (int node : List.of(0, 1, 2)) {
                nodes.add(new Subject(
                        List.of(),
                        Contender.class,
                        List.of(
                                contender.name(),
                                "" + node,
                                members,
                                data.resolve("" + node).toString()),
                        text -> lines.add(new Line(node, text, System.nanoTime()))));
                // JGroups members that start together can each found a group.
                boolean founds = contender == Contender.JGROUPS || contender == Contender.JGROUPS_TUNED;
                if (founds && !await(lines, seen, Contender.LEADS, 1)) {
                    return OptionalLong.empty();
                }
            }
            if (!await(lines, seen, Contender.READY, 3) || !await(lines, seen, Contender.LEADS, 1)) {
                return OptionalLong.empty();
            }
            // The signal falls at a random point between heartbeats.
            Thread.sleep(3000 + ThreadLocalRandom.current().nextInt(1000));
            List<Line> leaders = seen.stream()
                    .filter(line -> line.text().equals(Contender.LEADS))
                    .toList();
            if (!lines.isEmpty() || leaders.size() > 1) {
                return OptionalLong.empty();
            }
            long start = System.nanoTime();
            nodes.get(leaders.get(0).node()).signal(signal);
            Line next = lines.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            return next == null ? OptionalLong.empty() : OptionalLong.of((next.nanos() - start) / 1_000_000);
        } finally {
            nodes.forEach(Subject::close);
            Subject.delete(data);
        }
    }

    private static boolean await(BlockingQueue<Line> lines, List<Line> seen, String text, int count)
            throws InterruptedException {
        while (seen.stream().filter(line -> line.text().equals(text)).count() < count) {
            Line line = lines.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (line == null) {
                return false;
            }
            if (line.text().startsWith(Contender.FAILED)) {
                throw new IllegalStateException("process " + line.node() + " " + line.text());
            }
            seen.add(line);
        }
        return true;
    }

    private static String addresses() {
        return Stream.generate(() -> Loopback.freeAddresses(3))
                .filter(members -> Nodes.parse(members).stream()
                        .allMatch(member -> isFree(member.getPort().orElseThrow() + Contender.SECOND_PORT)))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isFree(int port) {
        try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException | IllegalArgumentException taken) {
            return false;
        }
    }
}
