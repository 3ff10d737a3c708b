package dev.hustings.benchmarks.failover;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hustings.cluster.leadership.Loopback;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "soak",
        description =
                "Put three nodes, each a JVM with default settings, through random faults. Exit status 1 means that"
                        + " leases overlapped, a token fell, the final order broke or the nodes did not recover.",
        sortOptions = false)
final class Soak implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final List<Integer> NODES = List.of(0, 1, 2);

    private enum Mishap {
        KILL,
        SHUTDOWN,
        FREEZE,
        ISOLATE,
        DEAFEN,
        MUTE,
        CUT_ONE_LINK,
        WIPE,
        KILL_ALL
    }

    /** Killing all and wiping take long and say little more the second time. */
    private static final List<Mishap> DECK = Stream.concat(
                    Stream.of(Mishap.values()),
                    Stream.of(Mishap.KILL, Mishap.FREEZE, Mishap.FREEZE, Mishap.ISOLATE, Mishap.ISOLATE))
            .toList();

    @Option(names = "--minutes", description = "How long to go on (default: 10).")
    double minutes = 10;

    @Option(names = "--busy", description = "In place of faults, keep every core busy, and fail if the leader changes.")
    boolean busy;

    @Option(
            names = "--namespaces",
            description = "Give each node a network namespace, and make most cuts with nftables. Needs root.")
    boolean usesNamespaces;

    @Option(names = "--seed", description = "Fixes the sequence of faults.")
    long seed = new Random().nextInt(1 << 30);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final Witness witness = new Witness();
    private final Namespaces namespaces = new Namespaces();
    private final Map<Integer, Subject> running = new HashMap<>();
    private final Map<String, Integer> counts = new TreeMap<>();
    private Path data = Path.of("");
    private String members = "";
    private int lives;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Soak()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        data = Files.createTempDirectory("hustings-soak");
        try (namespaces) {
            if (!(minutes > 0 && minutes <= 10_000)) {
                throw new BadInputException("--minutes must be above 0 and at most 10,000");
            }
            members = Loopback.freeAddresses(NODES.size());
            if (usesNamespaces) {
                namespaces.create(NODES.size());
                members = NODES.stream()
                        .map(node -> Namespaces.host(node) + ":7355")
                        .collect(joining(","));
            }
            soak();
        } catch (BadInputException refusal) {
            System.err.println("soak: " + refusal.getMessage());
            return 2;
        } finally {
            running.values().forEach(Subject::close);
            Subject.delete(data);
        }
        List<String> broken = witness.verdict();
        System.out.println(
                (busy ? "no faults, every core busy" : "seed " + seed + ", faults " + counts) + "\n" + witness);
        System.out.println(broken.isEmpty() ? "passed" : "FAILED: " + Text.some(broken, fault -> "\n  " + fault));
        return broken.isEmpty() ? 0 : 1;
    }

    private void soak() throws IOException, InterruptedException {
        for (int node : NODES) {
            start(node, false);
        }
        if (!recovers("the start")) {
            return;
        }
        long end = System.nanoTime() + (long) (minutes * 60e9);
        if (busy) {
            keepBusy(end);
            return;
        }
        var random = new Random(seed);
        List<Mishap> deck = new ArrayList<>();
        for (boolean well = true; well && System.nanoTime() < end; ) {
            if (deck.isEmpty()) {
                deck.addAll(DECK);
                Collections.shuffle(deck, random);
            }
            Mishap mishap = deck.remove(0);
            int victim = (witness.leader() + (random.nextInt(3) == 0 ? 1 + random.nextInt(2) : 0)) % NODES.size();
            System.out.println(
                    Names.of(mishap) + " node " + victim + (victim == witness.leader() ? ", the leader" : ""));
            strike(mishap, victim, 300 + random.nextInt(4000), random.nextInt(4) > 0 && usesNamespaces);
            well = recovers(Names.of(mishap));
        }
    }

    private void strike(Mishap mishap, int victim, int millis, boolean byFirewall)
            throws IOException, InterruptedException {
        Subject subject = requireNonNull(running.get(victim));
        String name = Names.of(mishap);
        switch (mishap) {
            case KILL, SHUTDOWN, WIPE -> {
                subject.signal(mishap == Mishap.SHUTDOWN ? "TERM" : "KILL");
                subject.awaitEnd();
                Thread.sleep(millis / 4);
                if (mishap == Mishap.WIPE) {
                    Subject.delete(data.resolve(victim + "/voter"));
                }
                start(victim, mishap == Mishap.WIPE);
            }
            case KILL_ALL -> {
                running.values().forEach(Subject::close);
                witness.everyoneDied();
                for (int node : NODES) {
                    start(node, false);
                }
            }
            case FREEZE -> {
                subject.signal("STOP");
                Thread.sleep(millis);
                subject.signal("CONT");
            }
            default -> {
                name += byFirewall ? " by nftables" : "";
                cut((from, to) -> isCut(mishap, victim, from, to), millis, byFirewall);
            }
        }
        counts.merge(name, 1, Integer::sum);
    }

    private static boolean isCut(Mishap mishap, int victim, int from, int to) {
        boolean touches = from == victim || to == victim;
        return switch (mishap) {
            case DEAFEN -> to == victim;
            case MUTE -> from == victim;
            case CUT_ONE_LINK -> touches && from + to - victim == (victim + 1) % NODES.size();
            default -> touches;
        };
    }

    /** Without the firewall each node drops its own frames, which leaves TCP and Pekko Cluster's traffic alone. */
    private void cut(BiPredicate<Integer, Integer> isCut, int millis, boolean byFirewall)
            throws IOException, InterruptedException {
        for (int from : NODES) {
            List<Integer> unreached = NODES.stream()
                    .filter(to -> to != from && isCut.test(from, to))
                    .toList();
            if (byFirewall) {
                for (int to : unreached) {
                    namespaces.drop(from, to);
                }
            } else {
                requireNonNull(running.get(from))
                        .tell(unreached.stream().map(String::valueOf).collect(joining(",")));
            }
        }
        Thread.sleep(millis);
        for (int node : NODES) {
            requireNonNull(running.get(node)).tell("");
            if (byFirewall) {
                namespaces.heal(node);
            }
        }
    }

    private void keepBusy(long end) throws InterruptedException {
        long before = witness.changes();
        List<Thread> spinners = Stream.generate(() -> new Thread(() -> {
                    while (System.nanoTime() < end) {
                        Thread.onSpinWait();
                    }
                }))
                .limit(Runtime.getRuntime().availableProcessors())
                .toList();
        spinners.forEach(Thread::start);
        for (Thread spinner : spinners) {
            spinner.join();
        }
        if (witness.changes() != before) {
            witness.fault("leadership was lost or gained " + Text.counted(witness.changes() - before, "time")
                    + " without a fault");
        }
        recovers("the load");
    }

    private boolean recovers(String after) throws InterruptedException {
        BooleanSupplier recovered = witness.recovery();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!recovered.getAsBoolean()) {
            if (System.nanoTime() > deadline) {
                witness.fault("the nodes had not recovered " + Durations.format(PATIENCE) + " after " + after + ": "
                        + witness.standing());
                return false;
            }
            Thread.sleep(50);
        }
        return true;
    }

    private void start(int node, boolean replaces) throws IOException {
        Subject earlier = running.remove(node);
        if (earlier != null) {
            earlier.close();
        }
        List<String> arguments =
                List.of("" + node, members, data.resolve("" + node).toString(), "" + replaces, "life" + lives++);
        running.put(
                node,
                new Subject(
                        usesNamespaces ? namespaces.enter(node) : List.of(),
                        SoakNode.class,
                        arguments,
                        witness.born(node)::heard));
    }
}
