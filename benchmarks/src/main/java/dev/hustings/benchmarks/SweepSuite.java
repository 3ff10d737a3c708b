package dev.hustings.benchmarks;

import dev.hustings.faults.Scenario;
import dev.hustings.input.Text;
import dev.hustings.ring.Rings;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.sweep.Measure;
import dev.hustings.sweep.Row;
import dev.hustings.sweep.Series;
import dev.hustings.sweep.Sweep;
import dev.hustings.topology.Topology;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** What a sweep adds to the simulator, and what the simulator's tracing costs when it is off. */
final class SweepSuite {
    private static final int ROUNDS = 5;
    private static final int PROCESSORS_A_PASS = 1_000_000;
    private static final int PASSES = 5;
    private static final Path TURN = Path.of("core/src/main/java/dev/hustings/engine/Turn.java");

    private SweepSuite() {}

    static void run() throws IOException, InterruptedException {
        int cores = Runtime.getRuntime().availableProcessors();
        for (int[] work : new int[][] {{21, 1}, {1000, 1}, {1000, cores}}) {
            Comparison.of(3, round -> fork("sweep", work[0], work[1]), round -> fork("loop", work[0], work[1]))
                    .print(
                            "sweep: a message, n = " + work[0] + ", " + Text.counted(work[1], "thread"),
                            "a bare loop",
                            "ns",
                            fork -> fork.key("nanos"));
        }
        Path classes = withoutTracing();
        String ordinary = System.getProperty("java.class.path");
        Comparison.of(ROUNDS, round -> fork("loop", 1000, 1), round -> {
                    System.setProperty("java.class.path", classes + File.pathSeparator + ordinary);
                    try {
                        return fork("loop", 1000, 1);
                    } finally {
                        System.setProperty("java.class.path", ordinary);
                    }
                })
                .print("tracing off: a message, n = 1000", "no tracing", "ns", fork -> fork.key("nanos"));
    }

    /** One side's process. It reports its quickest pass. */
    public static void main(String[] args) {
        int size = Integer.parseInt(args[1]);
        int threads = Integer.parseInt(args[2]);
        int samples = PROCESSORS_A_PASS / size;
        double quickest = Double.MAX_VALUE;
        for (int pass = 0; pass < PASSES; pass++) {
            long start = System.nanoTime();
            double messages = args[0].equals("sweep") ? sweep(size, samples, threads) : loop(size, samples, threads);
            quickest = Math.min(quickest, (System.nanoTime() - start) / messages);
        }
        System.out.println("nanos=" + quickest);
    }

    private static double sweep(int size, int samples, int threads) {
        Row row = Sweep.of(Series.of(Rings.changRoberts()).withScheduler(Scheduler.Order.FIFO))
                .over(size)
                .withSamples(samples)
                .withThreads(threads)
                .withSeed(1)
                .withoutFit()
                .run()
                .rows()
                .get(0);
        return samples * (row.messages().mean() + row.of(Measure.DECLARATIONS).mean());
    }

    private static double loop(int size, int samples, int threads) {
        var scenario = Scenario.of(Rings.changRoberts(), Topology.ring(size));
        LongStream seeds = LongStream.range(0, samples);
        return (threads == 1 ? seeds : seeds.parallel())
                .mapToDouble(seed -> Simulator.run(scenario.withSeed(seed), Scheduler.Order.FIFO)
                        .traffic()
                        .messages())
                .sum();
    }

    private static Fork fork(String side, int size, int threads) throws IOException, InterruptedException {
        return Fork.java("1g", SweepSuite.class, side, size, threads);
    }

    /** Compiles the one class that traces steps, with that code left out, and returns the folder of the result. */
    private static Path withoutTracing() throws IOException {
        Path root = checkout();
        String source = Files.readString(root.resolve(TURN));
        String stripped = source.replace("if (recorder != null)", "if (false)");
        Path folder = Files.createDirectories(root.resolve("benchmarks/target/without-tracing"));
        Path copy = Files.writeString(folder.resolve(TURN.getFileName()), stripped);
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        copy.toString(),
                        "-d",
                        folder.toString());
        if (stripped.equals(source) || status != 0) {
            throw new IllegalStateException("could not take the tracing out of " + TURN);
        }
        return folder;
    }

    private static Path checkout() {
        Path classes = Path.of(URI.create(SweepSuite.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        return Stream.iterate(classes, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve(TURN)))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("this benchmark runs from a checkout of the sources"));
    }
}
