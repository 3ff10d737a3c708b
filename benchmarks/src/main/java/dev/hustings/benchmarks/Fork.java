package dev.hustings.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A finished process: what it printed, how long it took, and the most memory it held. */
record Fork(String output, double seconds, double peakMegabytes) {
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

    /** Runs a main class in a fresh JVM, with this heap and otherwise the flags of the hustings command. */
    static Fork java(String heap, Class<?> main, Object... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                System.getProperty("collector", "-XX:+UseParallelGC"),
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return of(Path.of("."), command);
    }

    static Fork of(Path folder, List<String> command) throws IOException, InterruptedException {
        Path output = Files.createTempFile("benchmark", ".txt");
        try {
            long start = System.nanoTime();
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectOutput(output.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            double peak = 0;
            while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
                peak = Math.max(peak, peakOf(process));
            }
            var fork = new Fork(Files.readString(output), (System.nanoTime() - start) / 1e9, peak);
            if (process.exitValue() != 0) {
                throw new IllegalStateException(command + " failed:\n" + fork.output());
            }
            return fork;
        } finally {
            Files.delete(output);
        }
    }

    /** The first group of this pattern in the output, as a number. */
    double figure(String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(output);
        if (!found.find()) {
            throw new IllegalStateException("no " + pattern + " in:\n" + output);
        }
        return Double.parseDouble(found.group(1));
    }

    /** The number that the process printed after this key. */
    double key(String key) {
        return figure("\"?" + key + "\"?[:=]([\\d.E]+)");
    }

    private static double peakOf(Process process) {
        try {
            Matcher found = PEAK.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
            return found.find() ? Double.parseDouble(found.group(1)) / 1024 : 0;
        } catch (IOException hasEndedOrIsNotOnLinux) {
            return 0;
        }
    }
}
