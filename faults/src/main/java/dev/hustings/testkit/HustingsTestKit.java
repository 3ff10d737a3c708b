package dev.hustings.testkit;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Scenario;
import dev.hustings.input.Text;
import dev.hustings.problem.Result;
import dev.hustings.replay.Recording;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulation;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.slf4j.LoggerFactory;

/**
 * Starts runs for a test. Register it on a static field with {@code @RegisterExtension}, or close it yourself; it then
 * stops the runs that a test leaves behind. Nothing in it sleeps.
 */
public final class HustingsTestKit implements AfterEachCallback, AfterAllCallback, AutoCloseable {
    /** The seed of runs that are started without a scenario, unless the system property {@code hustings.seed} is set. */
    public static final long DEFAULT_SEED = 1;

    private static final String SEED_PROPERTY = "hustings.seed";
    private static final int ENTRIES_KEPT = 100_000;

    private interface Launcher {
        <R extends Result> Driver<R> launch(Scenario<R> scenario, Observer observer, Duration patience);
    }

    private final Launcher launcher;
    private final Runnable shutDown;
    private final List<TestRun<?>> runs = new CopyOnWriteArrayList<>();
    private Duration patience = Duration.ofMinutes(2);
    private boolean recordsSteps = true;

    private HustingsTestKit(Launcher launcher, Runnable shutDown) {
        this.launcher = launcher;
        this.shutDown = shutDown;
    }

    /** Runs in the simulator, with each algorithm's default scheduler. */
    public static HustingsTestKit simulated() {
        return simulated(Scheduler::defaultFor);
    }

    /** Runs in the simulator, with this scheduler. */
    public static HustingsTestKit simulated(Scheduler scheduler) {
        return simulated(algorithm -> scheduler);
    }

    /** Runs on real actors, in the system of a Pekko test kit that stays yours to shut down. */
    public static HustingsTestKit onActors(ActorTestKit pekko) {
        return onActors(pekko, () -> {});
    }

    /** Runs on real actors, in a Pekko test kit of its own. */
    public static HustingsTestKit onActors() {
        // Pekko first logs from several threads at once, and SLF4J complains if it is still starting up then.
        LoggerFactory.getILoggerFactory();
        ActorTestKit pekko = ActorTestKit.create("hustings");
        return onActors(pekko, pekko::shutdownTestKit);
    }

    /** Records no steps. A failure then shows none, but processors on actors are free to run at the same time. */
    public HustingsTestKit withoutSteps() {
        recordsSteps = false;
        return this;
    }

    /** How long to wait for actors before failing the test. The default is two minutes. */
    public HustingsTestKit withPatience(Duration limit) {
        patience = limit;
        return this;
    }

    /** Starts a run with random ids from a fixed seed, and everyone an initiator. */
    public <R extends Result> TestRun<R> start(Algorithm<R> algorithm, Topology topology, Fault... faults) {
        return start(Scenario.of(algorithm, topology, faults).withSeed(DEFAULT_SEED));
    }

    /** Starts a run with the scenario's own seed, unless the system property {@code hustings.seed} is set. */
    public <R extends Result> TestRun<R> start(Scenario<R> given) {
        String seed = System.getProperty(SEED_PROPERTY);
        Scenario<R> scenario = seed == null ? given : given.withSeed(Text.wholeNumber(SEED_PROPERTY, seed));
        var recording = new Recording(ENTRIES_KEPT);
        var outputs = new Outputs();
        Driver<R> driver = launcher.launch(scenario, recordsSteps ? outputs.and(recording) : outputs, patience);
        var run = new TestRun<>(
                scenario, driver, outputs, new Evidence(scenario.network().seed(), recording));
        runs.removeIf(TestRun::hasEnded);
        runs.add(run);
        return run;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        stopRuns();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        // A nested class ends before the class that owns the kit does.
        if (context.getParent().flatMap(ExtensionContext::getTestClass).isEmpty()) {
            close();
        }
    }

    /** Stops the runs that have not ended, and the Pekko test kit if this kit made it. */
    @Override
    public void close() {
        stopRuns();
        shutDown.run();
    }

    private void stopRuns() {
        runs.forEach(TestRun::abandon);
        runs.clear();
    }

    private static HustingsTestKit simulated(Function<Algorithm<?>, Scheduler> schedulers) {
        return new HustingsTestKit(
                new Launcher() {
                    @Override
                    public <R extends Result> Driver<R> launch(
                            Scenario<R> scenario, Observer observer, Duration patience) {
                        return new SimulatorDriver<>(new Simulation<>(
                                scenario, schedulers.apply(scenario.network().algorithm()), observer));
                    }
                },
                () -> {});
    }

    private static HustingsTestKit onActors(ActorTestKit pekko, Runnable shutDown) {
        return new HustingsTestKit(
                new Launcher() {
                    @Override
                    public <R extends Result> Driver<R> launch(
                            Scenario<R> scenario, Observer observer, Duration patience) {
                        return new ActorDriver<>(pekko, scenario, observer, patience);
                    }
                },
                shutDown);
    }
}
