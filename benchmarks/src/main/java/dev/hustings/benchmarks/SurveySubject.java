package dev.hustings.benchmarks;

import com.typesafe.config.ConfigFactory;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.faults.Scenario;
import dev.hustings.files.ScenarioReader;
import dev.hustings.simulator.Simulator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * An algorithm as the survey runs it: with faults that it tolerates, at a scale that the survey chooses.
 *
 * @param least the scale of the small run
 * @param keys the keys of a scenario file at a scale
 * @param checked the keys of a scenario with more states than the survey lets the checker visit
 */
record SurveySubject(Algorithm<?> algorithm, int least, int most, IntFunction<String> keys, String checked) {
    private static final Map<String, Long> MESSAGES = new HashMap<>();
    private static final String QUICK_TICKS = "set { tick = 20ms, timeout = 2s }";
    private static final String SHORT_LEASES = "set { heartbeat = 20ms, lease = 150ms, margin = 10ms }";

    /** A new algorithm that runs on a known shape needs no entry here. */
    static SurveySubject of(Algorithm<?> algorithm) {
        return switch (algorithm.name()) {
            case "r1", "r2" ->
                new SurveySubject(algorithm, 8, 1 << 20, n -> ring(n) + ", dead = \"random:1\"", ring(9));
            case "m1", "m2" -> new SurveySubject(algorithm, 3, 1 << 10, SurveySubject::faultyMesh, topology("mesh:3"));
            case "chordal", "chordal-fast", "ghs" ->
                new SurveySubject(algorithm, 9, 1 << 20, SurveySubject::faultyChordalRing, topology("chordal:9:3"));
            case "consensus" ->
                new SurveySubject(algorithm, 3, 1000, n -> lastCrashes(n) + ", " + QUICK_TICKS, complete(4));
            case "total-order" -> stream(algorithm, "rate = 20000");
            case "views-strong", "views-quasi" -> stream(algorithm, "pace = 200us");
            case "atomic-commit" ->
                new SurveySubject(algorithm, 3, 64, n -> complete(n) + ", " + QUICK_TICKS, complete(5));
            case "leadership" ->
                new SurveySubject(
                        algorithm,
                        3,
                        16,
                        n -> lastCrashes(n) + ", set { elections = " + (n - 2) + ", handovers = 0 }, " + SHORT_LEASES,
                        complete(3));
            case "commit-adopt", "renaming", "set-agreement", "bg", "extended-bg" ->
                new SurveySubject(
                        algorithm, 4, 2000, n -> lastCrashes(n) + ", set { t = 3 }", complete(6) + ", set { t = 2 }");
            default -> new SurveySubject(algorithm, 8, 1 << 20, SurveySubject::ring, ring(24));
        };
    }

    /** The scenario file at this scale. */
    String at(int scale) {
        return named(keys.apply(scale));
    }

    String underChecker() {
        return named(checked);
    }

    /** About the least scale at which a simulated run sends this many messages, or else the largest. */
    int scaleFor(long messages) {
        int scale = least;
        long sent = messagesAt(scale);
        while (sent < messages && scale < most) {
            int next = Math.min(most, 2 * scale);
            long more = messagesAt(next);
            if (more > messages) {
                double share = Math.log((double) messages / sent) / Math.log((double) more / sent);
                return (int) Math.ceil(scale * Math.pow((double) next / scale, share));
            }
            scale = next;
            sent = more;
        }
        return scale;
    }

    static Scenario<?> read(String file) {
        return new ScenarioReader(Registry.installed())
                .read(List.of(ConfigFactory.parseString(file)))
                .scenario();
    }

    long messagesAt(int scale) {
        return MESSAGES.computeIfAbsent(
                at(scale), file -> SurveyRoute.messages(Simulator.run(read(file).withSeed(scale))));
    }

    private String named(String rest) {
        return "algorithm = " + algorithm.name() + ", " + rest;
    }

    /** Five members, which multicast as many payloads each as the scale says. */
    private static SurveySubject stream(Algorithm<?> algorithm, String pace) {
        return new SurveySubject(
                algorithm,
                2,
                100_000,
                count -> complete(5) + ", " + QUICK_TICKS + ", set { messages = " + count + ", " + pace + " }"
                        + ", faults = [{ lose = 0-1, rate = 0.05, for = 20ms }]",
                complete(3) + ", set { messages = 3 }");
    }

    private static String faultyMesh(int side) {
        return topology("mesh:" + side) + ", dead = \"random:" + side / 2 + "\"";
    }

    private static String faultyChordalRing(int size) {
        return topology("chordal:" + size + ":" + (int) Math.sqrt(size)) + ", dead = \"random:" + (1 + size / 100)
                + "\"";
    }

    private static String lastCrashes(int size) {
        return complete(size) + ", faults = [{ crash = " + (size - 1) + ", after-messages = " + size + " }]";
    }

    private static String ring(int size) {
        return topology("ring:" + size);
    }

    private static String complete(int size) {
        return topology("complete:" + size);
    }

    private static String topology(String spec) {
        return "topology = \"" + spec + "\"";
    }
}
