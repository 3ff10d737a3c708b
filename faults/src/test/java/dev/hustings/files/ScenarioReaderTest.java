package dev.hustings.files;

import static dev.hustings.faults.Faults.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.Specimens;
import dev.hustings.algorithm.Registry;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Trigger;
import dev.hustings.faults.Verb;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Horizon;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.simulator.Scheduler;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioReaderTest {
    private static final String HEAD = "algorithm = correct\ntopology = \"ring:6\"\nseed = 3\n";
    private static final Duration TIME = Duration.ofMillis(5);

    @TempDir
    Path folder;

    @Test
    void aStoredScenarioOfVersionOneStillReads() {
        Job<?> job = reader().read(Path.of("src/test/resources/version-1.conf"));

        Network<?> network = job.scenario().network();
        assertThat(network.ids()).isEqualTo(Ids.of(4, 9, 1, 7, 2));
        assertThat(network.initiators()).isEqualTo(Initiators.at(0, 3));
        assertThat(network.horizon())
                .isEqualTo(Horizon.DEFAULT.withTime(Duration.ofSeconds(5)).withMessages(1000));
        assertThat(job.scheduler()).hasValue(Scheduler.Order.FIFO);
        assertThat(job.scenario().faults())
                .containsExactly(
                        hold(Links.between(1, 2)).lasting(TIME),
                        duplicate(Links.oneWay(3, 4)).only(Filter.named("Declare")),
                        pause(2).afterMessages(3).lasting(TIME));
        assertThat(job.run().result().facts()).containsEntry("leaders", List.of(9L));
    }

    static Stream<Fault> faults() {
        return Stream.of(
                deadLink(2, 3).reporting(true),
                dead(Links.random(1)),
                cut(Links.oneWay(1, 0)).at(TIME).lasting(TIME),
                partition(0, 1),
                partition(List.of(Set.of(0), Set.of(2, 3))),
                heal(Links.all()).afterMessages(9),
                release(Links.between(5, 0)),
                lose(Links.all()).withRate(0.25).only(Filter.named("Claim")),
                delay(Links.around(2), TIME).withJitter(Duration.ofNanos(1500)),
                reorder(Links.all()).by(TIME),
                new Fault(Verb.ALTER, Links.all()).only(Filter.named("Claim")).setting(Map.of("id", "-9")),
                crash(SOURCE).when(new Trigger.AfterOutputs(2, Filter.named("Leader"))),
                restart(0).at(TIME),
                pause(1),
                resume(1).at(TIME));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultReadsBackFromTheTextThatItPrints(Fault fault) throws IOException {
        assertThat(read(HEAD + "faults = [{" + fault.spec(Topology.ring(6)) + "}]")
                        .scenario()
                        .faults())
                .containsExactly(fault);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFalgorithm = correct\r\ntopology = \"ring:6\"\r\n\r\nseed = 3\r\ndead = 1-2\r\n",
                "algorithm = correct\rtopology = \"ring:6\"\rseed = 3\rdead = 1-2",
                "# My plan\nALGORITHM: Correct\nTopology: \"RING:6\"\nSeed: \"3\" // lucky\nDead: [\"1 - 2\"]",
                "{\"algorithm\": \"correct\", \"topology\": \"ring:6\", \"seed\": 3, \"dead\": \"1-2\"}",
                "algorithm = correct\ntopology = ring:6\nseed = 3\ndead = 1-2"
            })
    void aFileAsPeopleTypeItGivesTheCleanResult(String text) throws IOException {
        Scenario<?> typed = read(text).scenario();

        assertThat(typed.network().topology()).isEqualTo(Topology.ring(6));
        assertThat(typed.network().seed()).isEqualTo(3);
        assertThat(typed.faults()).containsExactly(deadLink(1, 2));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "fualts = []|unknown scenario key 'fualts'; did you mean 'faults'?",
                "faults = [{cut = 1-2, aftr-messages = 3}]|unknown fault key 'aftr-messages'; did you mean 'after-messages'?",
                "faults = [{cut = 1-3}]|ring:6 has no link 1-3",
                "faults = [{cut = 1-2, rate = 0.5}]|'rate' does not apply to cut",
                "faults = [{cut = 1-2, at = 5}]|'5' is not a time",
                "faults = [{cut = 1-2, crash = 1}]|a fault has exactly one of",
                "faults = [{lose = all, rate = 7}]|a rate is a share from 0 to 1",
                "ids = [1, 2, 2, 4, 5, 6]|duplicate id 2",
                "seed = 4|'seed' is given twice, first on line 3",
                "ids = random, IDS = ascending|'ids' is given twice, in different spellings",
                "dead = [1-2], dead = [3-4]|'dead' is given twice",
                "faults = [{cut = 1-2}], faults = [{cut = 2-3}]|'faults' is given twice",
                "faults = [{cut = 0-1}, {cut = 1-2, \"cut\": 2-3}]|'\"cut\"' is given twice",
                "set { a = 1 }, set.a = 2|'set.a' is given twice",
                "set.a = 1, set = none|'set' is given twice",
                "set { a = 1, A = 2 }|'a' is given twice, in different spellings",
                "initiators = random:20|the number of initiators on ring:6 must be at most 6",
                "version = 2|this scenario has format version 2",
                "ids = ${HOME}|Could not resolve substitution",
                "include classpath(\"reference.conf\")|a scenario cannot include",
                "include \"other.conf\"|a scenario cannot include"
            })
    void whatIsWrongIsRefusedWithItsFileAndLine(String fourthLine, String cause) {
        assertThatThrownBy(() -> read(HEAD + fourthLine))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(folder.resolve("plan.conf") + ":4: " + cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"engine =", "engine = # later\nids = random", "engine:\n\nset { a = 1 }"})
    void aKeyWithoutAValueIsNamed(String text) {
        assertThatThrownBy(() -> read(HEAD + text)).hasMessageContaining("plan.conf:4: 'engine' has no value");
    }

    @Test
    void anAlgorithmIsNeverAClassName() {
        assertThatThrownBy(() -> read("algorithm = java.lang.Runtime"))
                .hasMessageContaining("plan.conf:1: unknown algorithm 'java.lang.Runtime'");
    }

    @Test
    void aListMayBeGivenInPartsThatSayTheyAdd() throws IOException {
        Job<?> job = read(HEAD + """
                faults = [{cut = 0-1}, {cut = 1-2}] # faults = []
                faults += {cut = 2-3}
                faults = ${faults} [
                  {
                    cut =
                      "3-4"
                  }
                ]
                """);

        assertThat(job.scenario().faults()).containsExactly(cut(0, 1), cut(1, 2), cut(2, 3), cut(3, 4));
    }

    @Test
    void anEmptyListOfDeadLinksKillsNone() throws IOException {
        Outcome<?> outcome = read(HEAD + "engine = sim\ndead = []").run();

        assertThat(outcome.deadLinks()).isEmpty();
        assertThat(outcome.isCompleted()).isTrue();
    }

    @Test
    void listsAndSpecsNeedNoQuotes() throws IOException {
        Job<?> job = read(HEAD + """
        ids = 6, 5,4,3,2,-1  # ring:6, backwards
        initiators: random:2
        scheduler = latency:20ms:3%:10us
        faults = [{cut = 0-1,2>3, for = 5ms}, {partition = 0,1|2,3}]
        """);

        assertThat(job.scenario().network().ids()).isEqualTo(Ids.of(6, 5, 4, 3, 2, -1));
        assertThat(job.scenario().network().initiators()).isEqualTo(Initiators.random(2));
        assertThat(job.scheduler()).hasValue(Scheduler.parse("latency:20ms:3%:10us"));
        assertThat(job.scenario().faults())
                .extracting(fault -> fault.spec(Topology.ring(6)))
                .containsExactly("cut = \"0-1,2>3\", for = 5ms", "partition = \"0,1|2,3\"");
    }

    @Test
    void aUrlIsNeverFetched() throws IOException {
        try (var server = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            server.configureBlocking(false);
            String include = "include url(\"http://localhost:" + server.socket().getLocalPort() + "/more.conf\")";

            assertThatThrownBy(() -> read(HEAD + include)).hasMessageContaining("cannot include");
            assertThat(server.accept()).isNull();
        }
    }

    private Job<?> read(String text) throws IOException {
        return reader().read(Files.writeString(folder.resolve("plan.conf"), text));
    }

    private static ScenarioReader reader() {
        return new ScenarioReader(Registry.of(Specimens.correct()));
    }
}
