package dev.hustings.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.hustings.cluster.node.Jvm;
import dev.hustings.input.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Total order of 100-byte messages across three JVMs on loopback, beside JGroups's SEQUENCER over TCP. */
final class GroupSuite {
    private static final int ROUNDS = Integer.getInteger("rounds", 2);
    private static final int MEMBERS = 3;
    private static final List<String> OPTIONS =
            List.of("-Xmx1g", System.getProperty("collector", "-XX:+UseParallelGC"));

    private GroupSuite() {}

    static void run() throws IOException, InterruptedException {
        Comparison runs = Comparison.of(ROUNDS, round -> measure("hustings", true), round -> measure("jgroups", true));
        System.out.printf(
                Locale.ROOT,
                "total order, 3 JVMs, deliveries/s at each member: Hustings %s, JGroups %s%n",
                rates(runs.ours()),
                rates(runs.theirs()));
        runs.print("  time a delivery, all sending", "JGroups", "ns", fork -> 1e9 / fork.key("rate"));
        runs.print("  latency p50, 3,000 in flight a member", "JGroups", "ms", fork -> fork.key("busy50") / 1e6);
        runs.print("  latency p99, 3,000 in flight a member", "JGroups", "ms", fork -> fork.key("busy99") / 1e6);
        runs.print("  latency p50, one at a time from a follower", "JGroups", "us", fork -> fork.key("lone50") / 1e3);
        runs.print("  latency p99, one at a time from a follower", "JGroups", "us", fork -> fork.key("lone99") / 1e3);
        new Comparison(runs.ours(), List.of(measure("artery", false)))
                .print(
                        "  latency p50, one at a time (one round of the peer)",
                        "bare Artery",
                        "us",
                        fork -> fork.key("lone50") / 1e3);
    }

    /** The figures of one member that is not the sequencer. */
    static Fork measure(String side, boolean flooded) throws IOException {
        Path data = Files.createTempDirectory("group");
        List<Jvm> members = new ArrayList<>();
        try {
            for (int i = 0; i < MEMBERS; i++) {
                String folder = data.resolve("member-" + i).toString();
                members.add(Jvm.start(GroupLoad.class, OPTIONS, List.of(), side, Integer.toString(i), folder));
            }
            String ports = String.join(",", answers(members));
            members.forEach(member -> ask(member, "join " + ports));
            List<String> floods = flooded ? flood(side, members) : Collections.nCopies(MEMBERS, "");
            members.forEach(member -> member.writeLine("role"));
            int follower = answers(members).indexOf("follower");
            return new Fork(floods.get(follower) + " " + ask(members.get(follower), "lone"), 0, 0);
        } finally {
            members.forEach(Jvm::close);
            try (Stream<Path> files = Files.walk(data)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
    }

    private static List<String> flood(String side, List<Jvm> members) {
        members.forEach(member -> member.writeLine("flood"));
        List<String> floods = answers(members);
        long sent = floods.stream()
                .mapToLong(flood -> (long) new Fork(flood, 0, 0).key("sent"))
                .sum();
        members.forEach(member -> member.writeLine("digest " + sent));
        if (Set.copyOf(answers(members)).size() > 1) {
            throw new IllegalStateException(side + "'s members delivered different sequences");
        }
        return floods;
    }

    private static String rates(List<Fork> rounds) {
        return rounds.stream()
                .map(fork -> Text.grouped((long) fork.key("rate")))
                .collect(joining(" / "));
    }

    private static String ask(Jvm member, String command) {
        member.writeLine(command);
        return answers(List.of(member)).get(0);
    }

    private static List<String> answers(List<Jvm> members) {
        return members.stream()
                .map(member -> member.readLine().orElseThrow(() -> new IllegalStateException("a member has died")))
                .toList();
    }
}
