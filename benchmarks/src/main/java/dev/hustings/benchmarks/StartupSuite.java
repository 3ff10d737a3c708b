package dev.hustings.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Small jobs of {@code ./hustings} as whole processes, beside a plain Pekko program that elects on a ring of 8. */
final class StartupSuite {
    private static final int ROUNDS = 7;
    private static final String SMALL = "run r1 --topology ring:8 --dead random:1";
    private static final List<String> OTHERS = List.of(
            "run r1 --topology ring:1000 --dead random:1",
            SMALL + " --json",
            SMALL + " --engine sim",
            "check r1 --topology ring:3 --dead any:1",
            "fuzz r1 --topology ring:8 --runs 10",
            "list");

    private StartupSuite() {}

    static void run() throws IOException, InterruptedException {
        // This one builds the command if need be.
        hustings("list");
        Comparison.of(ROUNDS, round -> hustings(SMALL), round -> Fork.java("1g", StartupSuite.class))
                .print("startup: " + SMALL, "plain Pekko", "ms", StartupSuite::millis);
        for (String line : OTHERS) {
            measure(line, ROUNDS);
        }
        measure(SMALL + " --nodes 3", 3);
    }

    /** The peer's process, which like most programs has no class archive of its own. */
    public static void main(String[] args) {
        LoggerFactory.getILoggerFactory();
        var leader = new CompletableFuture<Long>();
        new Host().spawn(PlainPekkoRing.create(LongStream.rangeClosed(1, 8).toArray(), leader::complete));
        System.exit(leader.join() == 8 ? 0 : 1);
    }

    private static void measure(String line, int rounds) throws IOException, InterruptedException {
        List<Fork> runs = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            runs.add(hustings(line));
        }
        System.out.printf(
                Locale.ROOT,
                "%-52s Hustings %,10.1f ms%n",
                "startup: " + line,
                Comparison.median(runs.stream().mapToDouble(StartupSuite::millis)));
    }

    private static double millis(Fork process) {
        return process.seconds() * 1000;
    }

    private static Fork hustings(String line) throws IOException, InterruptedException {
        return Fork.of(
                checkout(),
                Stream.concat(Stream.of("./hustings"), Stream.of(line.split(" ")))
                        .toList());
    }

    private static Path checkout() {
        String ownJar = System.getProperty("java.class.path").split(File.pathSeparator, 2)[0];
        for (Path folder = Path.of(ownJar).toAbsolutePath(); folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("hustings"))) {
                return folder;
            }
        }
        throw new IllegalStateException(ownJar + " is not in a checkout");
    }
}
