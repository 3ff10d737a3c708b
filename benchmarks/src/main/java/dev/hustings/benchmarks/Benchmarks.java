package dev.hustings.benchmarks;

import dev.hustings.benchmarks.failover.FailoverSuite;
import dev.hustings.input.BadInputException;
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

    public static void main(String[] args) throws InterruptedException {
        boolean allRan = true;
        for (var suite : chosen(args)) {
            try {
                suite.getValue().run();
            } catch (IOException failure) {
                // A peer that is not installed should not cost the other suites their figures.
                System.err.println(suite.getKey() + ": " + failure.getMessage());
                allRan = false;
            }
        }
        System.exit(allRan ? 0 : 1);
    }

    private static List<Map.Entry<String, Suite>> chosen(String[] names) {
        try {
            return names.length == 0
                    ? SUITES
                    : Stream.of(names)
                            .map(name -> Names.<Map.Entry<String, Suite>>find("suite", name, SUITES, Map.Entry::getKey))
                            .toList();
        } catch (BadInputException refusal) {
            System.err.println(refusal.getMessage());
            System.exit(2);
            throw refusal;
        }
    }
}
