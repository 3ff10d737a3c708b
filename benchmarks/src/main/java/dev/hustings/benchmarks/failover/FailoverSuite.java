package dev.hustings.benchmarks.failover;

import dev.hustings.cluster.leadership.Loopback;
import dev.hustings.cluster.node.Nodes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The time from a signal to the leader's process until another process leads. Each round has three fresh JVMs. */
public final class FailoverSuite {
    private static final int ROUNDS = 5;
    private static final int SLOW_ROUNDS = 2;
    private static final int PATIENCE_SECONDS = 120;

    private record Line(int node, String text, long nanos) {}

    private FailoverSuite() {}

    public static void run() throws IOException, InterruptedException {
        for (String signal : List.of("KILL", "STOP")) {
            for (Contender contender : Contender.values()) {
                boolean slow =
                        contender == Contender.PEKKO || (contender == Contender.JGROUPS && signal.equals("STOP"));
                measure(contender, signal, slow ? SLOW_ROUNDS : ROUNDS);
            }
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        run();
    }

    private static void measure(Contender contender, String signal, int rounds)
            throws IOException, InterruptedException {
        List<Long> millis = new ArrayList<>();
        int spoilt = 0;
        while (millis.size() < rounds && spoilt < rounds) {
            OptionalLong time = round(contender, signal);
            time.ifPresent(millis::add);
            spoilt += time.isEmpty() ? 1 : 0;
        }
        Collections.sort(millis);
        int count = millis.size();
        System.out.printf(
                Locale.ROOT,
                "new leader after a %-6s  %-22s median %,7.0f ms of %s%s%n",
                signal.equals("KILL") ? "kill" : "freeze",
                contender.title,
                count == 0 ? Double.NaN : (millis.get((count - 1) / 2) + millis.get(count / 2)) / 2.0,
                millis,
                spoilt == 0 ? "" : "; " + spoilt + " more had no steady leader before the signal, or none after");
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
