package dev.hustings.benchmarks;

import dev.hustings.cli.Hustings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Renaming through four simulators on actors, beside the same renaming run directly. */
final class BgSuite {
    private static final int ROUNDS = 5;
    private static final String HEAP = "1g";

    private BgSuite() {}

    /** Each run is the hustings command in a fresh JVM, timed from its first spawn. */
    static void run() throws IOException, InterruptedException {
        measure("extended-bg", 100, "single");
        measure("extended-bg", 100, "replicated");
        measure("extended-bg", 1000, "single");
        measure("renaming", 100, "single");
        measure("renaming", 1000, "single");
    }

    private static void measure(String algorithm, int size, String memory) throws IOException, InterruptedException {
        List<Fork> runs = new ArrayList<>();
        for (int seed = 0; seed < ROUNDS; seed++) {
            runs.add(Fork.java(
                    HEAP,
                    Hustings.class,
                    "run",
                    algorithm,
                    "--topology=complete:" + size,
                    "--set=t=3",
                    "--set=memory=" + memory,
                    "--seed=" + seed,
                    "--json"));
        }
        System.out.printf(
                Locale.ROOT,
                "bg: %-11s n = %,5d, t = 3, %-10s memory: median %,6.0f ms, slowest %,6.0f ms, %,9.0f messages%n",
                algorithm,
                size,
                memory,
                Comparison.median(runs.stream().mapToDouble(run -> run.key("millis"))),
                runs.stream().mapToDouble(run -> run.key("millis")).max().orElseThrow(),
                Comparison.median(runs.stream().mapToDouble(run -> run.key("messages"))));
    }
}
