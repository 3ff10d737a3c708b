package dev.hustings.replay;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.Specimens;
import dev.hustings.algorithm.Registry;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.files.ScenarioReader;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.protocol.Timer;
import dev.hustings.simulator.Scheduler;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceFileTest {
    private static final Registry REGISTRY = Registry.of(Specimens.correct(), Specimens.hasty());

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void recordARun() {
        file = folder.resolve("run.jsonl");
        var network = Network.of(Specimens.correct(), Topology.ring(3))
                .withIds(1, 3, 2)
                .withSeed(1);
        Trace.of(Scenario.of(network), Scheduler.Order.FIFO).write(file);
    }

    @Test
    void aRaceOnRealActorsReplaysToTheSameOutcome() {
        Outcome<ElectionResult> raced;
        try (var writer = new TraceWriter(file)) {
            raced = FaultSupervisor.run(
                    Scenario.of(
                            Specimens.hasty(),
                            Topology.ring(600),
                            Faults.duplicate(Links.all()).withRate(0.1)),
                    writer);
        }

        Outcome<ElectionResult> replayed = TraceReader.replay(file, Specimens.hasty());

        assertThat(replayed.status()).isEqualTo(raced.status());
        assertThat(replayed.result()).isEqualTo(raced.result());
        assertThat(replayed.traffic()).isEqualTo(raced.traffic());
        assertThat(replayed.diagnosis().violation()).isEqualTo(raced.diagnosis().violation());
    }

    @Test
    void aStoredTraceOfVersionOneStillReplays() {
        Outcome<?> outcome = TraceReader.replay(Path.of("src/test/resources/version-1.jsonl"), REGISTRY);

        assertThat(outcome.status()).isEqualTo(Status.COMPLETED);
        assertThat(outcome.result().facts()).containsEntry("leaders", List.of(9L));
        assertThat(outcome.traffic().duplicated()).isPositive();
    }

    @Test
    void theStoredScenarioStillWritesTheStoredTrace() {
        try (var writer = new TraceWriter(file)) {
            new ScenarioReader(REGISTRY)
                    .read(Path.of("src/test/resources/version-1.conf"))
                    .run(writer);
        }

        assertThat(file).hasSameTextualContentAs(Path.of("src/test/resources/version-1.jsonl"));
    }

    @ParameterizedTest
    @ValueSource(strings = {":$1.0", ":\"$1\""})
    void numbersMayBeWrittenBackWithAPointOrAsText(String form) throws IOException {
        Outcome<?> clean = TraceReader.replay(file, REGISTRY);
        edit(text -> text.replaceAll("(?<=\"):(\\d+)", form));

        assertThat(TraceReader.replay(file, REGISTRY).toString()).isEqualTo(clean.toString());
    }

    @Test
    void aRecordingLeavesOutStatesButTheFileMadeFromItHasThem() throws IOException {
        String whole = Files.readString(file);
        var recording = new Recording(100);
        TraceReader.replay(file, REGISTRY, recording);
        Trace<?> kept = recording.trace().orElseThrow();

        kept.write(file);

        assertThat(kept.entries())
                .allSatisfy(entry -> assertThat(((Entry.Step) entry).state()).isEmpty());
        assertThat(file).content().contains("\"state\"").isEqualTo(whole);
    }

    @Test
    void keysMayComeInAnyOrder() throws IOException {
        Outcome<?> clean = TraceReader.replay(file, REGISTRY);
        edit(text -> text.replaceAll("(?m)^\\{([^,]+),(.*)}$", "{$2,$1}"));

        assertThat(TraceReader.replay(file, REGISTRY).toString()).isEqualTo(clean.toString());
    }

    @Test
    void windowsLineEndsBlankLinesAndAByteOrderMarkChangeNothing() throws IOException {
        Outcome<?> clean = TraceReader.replay(file, REGISTRY);
        edit(text -> "\uFEFF" + text.replace("\n", "\r\n\r\n"));

        assertThat(TraceReader.replay(file, REGISTRY).toString()).isEqualTo(clean.toString());
    }

    static Stream<Arguments> damage() {
        return Stream.of(
                damage(text -> "", ":1: the file is empty"),
                damage(text -> text.lines().limit(4).collect(joining("\n")), ":4: the trace is cut short after step 3"),
                damage(
                        text -> text.lines().limit(4).collect(joining("\n")) + "\n{\"nanos\":",
                        ":5: the trace is cut short in the middle of a line"),
                damage(text -> text.replace("\"version\":1", "\"version\":2"), ":1: this trace has format version 2"),
                damage(
                        text -> text.replace("\"correct\"", "\"java.lang.Runtime\""),
                        ":1: unknown algorithm 'java.lang.Runtime'"),
                damage(text -> text.replace("\"correct\"", "\"hasty\""), ":6: step 5 does not fit hasty"),
                damage(
                        text -> text.replaceFirst("\"on\":", "\"@class\":\"java.net.URL\",\"on\":"),
                        ":2: unknown key '@class'"),
                damage(text -> text.replaceFirst("\"at\":0", "\"at\":9"), ":2: ring:3 has no position 9"),
                damage(
                        text -> text.replaceFirst("\"at\":0", "\"at\":4294967296"),
                        ":2: the value of 'at' has the wrong form"),
                damage(
                        text -> text.replaceFirst("\"sends\":\\[", "$0null,"),
                        ":2: the value of 'sends' has the wrong form"),
                damage(text -> "name,age\n", ":1: this is not a line of JSON"));
    }

    @ParameterizedTest
    @MethodSource("damage")
    void aDamagedTraceIsRefusedWithItsFileAndLine(UnaryOperator<String> damage, String expected) throws IOException {
        edit(damage);

        assertThatThrownBy(() -> TraceReader.replay(file, REGISTRY))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file + expected);
    }

    @Test
    void theTraceOfAStallNoLongerFitsOnceATimerMendsIt() {
        record Retry() implements Timer {}
        var mended = Specimens.election("forgetful")
                .usesTimers()
                .build(Specimens.following(
                        (own, claim, effects) -> effects.setTimer(new Retry(), Duration.ofSeconds(1))));
        var broken = Specimens.election("forgetful").build(Specimens.following((own, claim, effects) -> {}));
        Trace.of(Scenario.of(broken, Topology.ring(2)), Scheduler.Order.FIFO).write(file);

        assertThatThrownBy(() -> TraceReader.replay(file, mended)).hasMessageContaining("now a timer is still armed");
    }

    @Test
    void aTraceOfAnotherProtocolIsRefused() {
        assertThatThrownBy(() -> TraceReader.replay(file, Specimens.hasty()))
                .hasMessage(file + ":1: this is a trace of correct, not of hasty");
    }

    private void edit(UnaryOperator<String> change) throws IOException {
        Files.writeString(file, change.apply(Files.readString(file)));
    }

    private static Arguments damage(UnaryOperator<String> change, String expected) {
        return Arguments.of(change, expected);
    }
}
