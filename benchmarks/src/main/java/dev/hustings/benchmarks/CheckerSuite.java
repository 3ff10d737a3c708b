package dev.hustings.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.hustings.cli.Hustings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Every schedule of Chang-Roberts on a descending ring, beside SPIN. It needs {@code spin} and {@code gcc}. */
final class CheckerSuite {
    private static final int SIZE = 13;
    private static final String MODEL = "chang-roberts.pml";

    private CheckerSuite() {}

    static void run() throws IOException, InterruptedException {
        Comparison unreduced = Comparison.of(3, round -> check(SIZE, "--no-reduction"), round -> spin());
        String what = "checker: ring:" + SIZE + " unreduced, ";
        unreduced.print(
                what + "states",
                "SPIN",
                "",
                fork -> fork.output().contains("states, stored")
                        ? fork.figure("(\\d+) states, stored")
                        : fork.key("states"));
        unreduced.print(what + "whole process", "SPIN", "s", Fork::seconds);
        unreduced.print(what + "peak memory", "SPIN", "MB", Fork::peakMegabytes);
        Fork reduced = check(20, "--seed=1");
        System.out.printf(
                Locale.ROOT,
                "checker: ring:20 reduced: %,.0f states in %,.0f ms after start-up%n",
                reduced.key("states"),
                reduced.key("millis"));
    }

    private static Fork check(int size, String option) throws IOException, InterruptedException {
        return Fork.java(
                "16g",
                Hustings.class,
                "check",
                "chang-roberts",
                "--topology",
                "ring:" + size,
                "--ids",
                "descending",
                "--json",
                option);
    }

    /** Generating and compiling the verifier count towards SPIN's time, as starting the JVM does towards ours. */
    private static Fork spin() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("spin");
        try (InputStream model = requireNonNull(CheckerSuite.class.getResourceAsStream("/" + MODEL))) {
            Files.copy(model, folder.resolve(MODEL));
            Fork generated = Fork.of(folder, List.of("spin", "-DN=" + SIZE, "-a", MODEL));
            Fork compiled = Fork.of(
                    folder, List.of("gcc", "-O2", "-w", "-DSAFETY", "-DNOREDUCE", "-DNOFAIR", "-o", "pan", "pan.c"));
            Fork searched = Fork.of(folder, List.of(folder.resolve("pan").toString(), "-w24"));
            if (searched.figure("errors: (\\d+)") != 0) {
                throw new IllegalStateException(searched.output());
            }
            return new Fork(
                    searched.output(),
                    generated.seconds() + compiled.seconds() + searched.seconds(),
                    searched.peakMegabytes());
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }
}
