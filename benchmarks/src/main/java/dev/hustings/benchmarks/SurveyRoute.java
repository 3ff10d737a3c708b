package dev.hustings.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hustings.checker.Checker;
import dev.hustings.cli.Hustings;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.RandomFaults;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.replay.TraceReader;
import dev.hustings.replay.TraceWriter;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.testkit.HustingsTestKit;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One way to run an algorithm: an engine, an interface to it, and tracing on or off.
 *
 * @param large how many messages its large run sends; under the checker, how many states it visits
 */
record SurveyRoute(String name, int large, Function<SurveyRig, Runner> open) {
    static final String CHECKER = "checker";

    private static final int PLAIN = 200_000;
    private static final int TRACED = 20_000;

    /** Readies a scenario file of about this many messages. That is not timed. */
    interface Runner {
        Run prepare(String file, int messages) throws IOException;
    }

    /** Runs once, and returns the messages that it sent. */
    interface Run {
        long run(long seed) throws IOException;
    }

    private interface Engine {
        Outcome<?> run(Scenario<?> scenario);
    }

    static final List<SurveyRoute> ALL = List.of(
            new SurveyRoute("sim", PLAIN, rig -> api(Simulator::run)),
            new SurveyRoute("sim-faults", TRACED / 4, rig -> drawnFaults()),
            new SurveyRoute("sim-cli", PLAIN, rig -> command(rig, "--engine=sim")),
            new SurveyRoute("sim-kit", TRACED, rig -> kit(HustingsTestKit.simulated())),
            new SurveyRoute("sim-trace", TRACED, rig -> api(scenario -> traced(rig, to -> simulated(scenario, to)))),
            new SurveyRoute("replay", TRACED, SurveyRoute::replay),
            new SurveyRoute(CHECKER, TRACED, rig -> checker()),
            new SurveyRoute("actors", PLAIN, rig -> api(scenario -> hosted(rig.host(), scenario, outcome -> outcome))),
            new SurveyRoute("actors-cli", PLAIN, rig -> command(rig, "--engine=actors")),
            new SurveyRoute("actors-kit", TRACED, rig -> kit(HustingsTestKit.onActors())),
            new SurveyRoute("actors-trace", TRACED, rig -> command(rig, "--trace=" + rig.file("run.jsonl"))),
            new SurveyRoute(
                    "cluster", PLAIN / 4, rig -> api(scenario -> rig.cluster().run(scenario))),
            new SurveyRoute(
                    "cluster-trace",
                    TRACED / 2,
                    rig -> api(scenario ->
                            traced(rig, to -> rig.cluster().start(scenario, to).await()))));

    /** Heartbeats and failed sends take time too. */
    static long messages(Outcome<?> outcome) {
        return outcome.traffic().messages()
                + outcome.traffic().heartbeats()
                + outcome.traffic().failedSends();
    }

    static Outcome<?> completed(Outcome<?> outcome) {
        if (!outcome.isCompleted()) {
            throw new IllegalStateException(outcome.toString());
        }
        return outcome;
    }

    private static Runner api(Engine engine) {
        return (file, messages) -> {
            Scenario<?> scenario = SurveySubject.read(file);
            return seed -> messages(completed(engine.run(scenario.withSeed(seed))));
        };
    }

    private static Runner kit(HustingsTestKit kit) {
        return api(scenario -> kit.start(scenario).outcome());
    }

    /** The faults that {@code --faults random} draws, in place of the subject's own. */
    private static Runner drawnFaults() {
        return (file, messages) -> {
            Scenario<?> healthy = Scenario.of(SurveySubject.read(file).network());
            return seed -> messages(completed(Simulator.run(RandomFaults.addTo(healthy.withSeed(seed)))));
        };
    }

    /** The command is called in this JVM, so its start as a process is left out. */
    private static Runner command(SurveyRig rig, String option) {
        var json = new JsonMapper();
        return (file, messages) -> {
            Path path = Files.writeString(rig.file(file.hashCode() + ".conf"), file);
            return seed -> {
                var out = new StringWriter();
                var writer = new PrintWriter(out);
                if (Hustings.execute(writer, writer, "run", path.toString(), option, "--json", "--seed=" + seed) != 0) {
                    throw new IllegalStateException(out.toString());
                }
                JsonNode result = json.readTree(out.toString());
                return Stream.of("messages", "heartbeats", "failedSends")
                        .mapToLong(key -> result.path(key).asLong())
                        .sum();
            };
        };
    }

    private static Runner replay(SurveyRig rig) {
        return (file, messages) -> {
            Scenario<?> scenario = SurveySubject.read(file);
            Path path = rig.file(file.hashCode() + ".jsonl");
            try (var writer = new TraceWriter(path)) {
                simulated(scenario, writer);
            }
            return seed -> messages(
                    completed(TraceReader.replay(path, scenario.network().algorithm())));
        };
    }

    private static Runner checker() {
        return (file, states) -> {
            Scenario<?> scenario = SurveySubject.read(file);
            return seed -> Checker.of(scenario.withSeed(seed))
                    .withoutReduction()
                    .maxStates(states)
                    .run()
                    .states();
        };
    }

    private static Outcome<?> simulated(Scenario<?> scenario, Observer observer) {
        return Simulator.run(scenario, Scheduler.defaultFor(scenario.network().algorithm()), observer);
    }

    private static Outcome<?> traced(SurveyRig rig, Function<Observer, Outcome<?>> run) {
        try (var writer = new TraceWriter(rig.file("run.jsonl"))) {
            return run.apply(writer);
        }
    }

    /** Runs on the host's actors, and reads the outcome before it stops them. */
    static <R extends Result, T> T hosted(Host host, Scenario<R> scenario, Function<Outcome<?>, T> read) {
        var outcome = new CompletableFuture<Outcome<R>>();
        Host.Guest guest = host.spawn(
                Host.<Outcome<R>>replyingTo(replyTo -> FaultSupervisor.create(scenario, replyTo), outcome::complete));
        T result = read.apply(outcome.join());
        guest.stop();
        return result;
    }
}
