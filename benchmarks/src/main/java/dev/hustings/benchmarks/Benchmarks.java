package dev.hustings.benchmarks;

import dev.hustings.benchmarks.failover.FailoverSuite;
import dev.hustings.input.Names;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the named suites, or all of them, and prints a line for each comparison. */
public final class Benchmarks {
    private interface Suite {
        void run() throws IOException, InterruptedException;
    }

    private static final List<Map.Entry<String, Suite>> SUITES = List.of(
            Map.entry("actors", ActorsSuite::run),
            Map.entry("simulator", SimulatorSuite::run),
            Map.entry("checker", CheckerSuite::run),
            Map.entry("mesh", MeshSuite::run),
            Map.entry("chordal", ChordalSuite::run),
            Map.entry("agreement", AgreementSuite::run),
            Map.entry("views", ViewsSuite::run),
            Map.entry("group", GroupSuite::run),
            Map.entry("failover", FailoverSuite::run),
            Map.entry("bg", BgSuite::run),
            Map.entry("sweep", SweepSuite::run),
            Map.entry("startup", StartupSuite::run),
            Map.entry("testkit", TestKitSuite::run),
            Map.entry("survey", SurveySuite::run));

    private Benchmarks() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<Map.Entry<String, Suite>> chosen = args.length == 0
                ? SUITES
                : Stream.of(args)
                        .map(name -> Names.<Map.Entry<String, Suite>>find("suite", name, SUITES, Map.Entry::getKey))
                        .toList();
        for (var suite : chosen) {
            suite.getValue().run();
        }
    }
}
