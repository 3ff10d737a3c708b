package dev.hustings.benchmarks;

import dev.hustings.input.Names;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Runs the named suites, or all of them, and prints a line for each comparison. */
public final class Benchmarks {
    private enum Suite {
        ACTORS,
        SIMULATOR,
        CHECKER,
        AGREEMENT,
        SWEEP,
        MESH,
        CHORDAL,
        VIEWS,
        GROUP,
        BG
    }

    private Benchmarks() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<Suite> suites = args.length == 0
                ? List.of(Suite.values())
                : Stream.of(args)
                        .map(name -> Names.find("suite", name, Suite.class))
                        .toList();
        for (Suite suite : suites) {
            switch (suite) {
                case ACTORS -> ActorsSuite.run();
                case SIMULATOR -> SimulatorSuite.run();
                case SWEEP -> SweepSuite.run();
                case CHECKER -> CheckerSuite.run();
                case AGREEMENT -> AgreementSuite.run();
                case VIEWS -> ViewsSuite.run();
                case GROUP -> GroupSuite.run();
                case BG -> BgSuite.run();
                case MESH -> MeshSuite.run();
                case CHORDAL -> ChordalSuite.run();
            }
        }
    }
}
