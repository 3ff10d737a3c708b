package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    @TempDir
    Path folder;

    @Test
    void theSummaryNamesLeaderDeadLinkMessagesBoundTimeAndSeed() {
        var run = Invocation.of("run r1 --topology ring:1000 --dead random:1 --seed 5");

        assertThat(run.status()).isZero();
        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .containsSubsequence(
                        "r1 on ring:1000: completed",
                        "leader",
                        "all 1,000 processors",
                        "dead link",
                        "of at most",
                        "Probe",
                        "1,001 Declare",
                        "time",
                        "seed       5");
    }

    @Test
    void jsonHasTheKeysThatScriptsRelyOn() {
        JsonNode json = Invocation.of("run dgs --topology ring:13 --ids 9,1,8,11,5,7,13,4,10,3,6,12,2 --seed 3 --json")
                .json();

        assertThat(Stream.of(
                                "outcome",
                                "seed",
                                "processors",
                                "links",
                                "messages",
                                "declarations",
                                "heartbeats",
                                "lost",
                                "leaders",
                                "informed")
                        .map(key -> json.get(key).toString()))
                .containsExactly("\"completed\"", "3", "13", "13", "57", "13", "0", "0", "[10]", "13");
        assertThat(json.get("maxPerProcessor").asInt()).isPositive();
        assertThat(json.get("millis").isNumber()).isTrue();
    }

    @Test
    void aSeedFixesIdsAndFaultsOnEveryEngine() {
        String line = "run chang-roberts --topology ring:50 --dead random:1 --seed 9 --json --engine";
        var actors = Invocation.of(line, "actors");
        var simulated = Invocation.of(line, "sim");

        assertThat(actors.status()).isEqualTo(1);
        assertThat(actors.json().get("outcome").asText()).isEqualTo("stalled");
        for (String key : List.of("outcome", "deadLinks", "messages", "lost", "brokenAssumptions")) {
            assertThat(simulated.json().get(key)).isEqualTo(actors.json().get(key));
        }
    }

    @Test
    void anElectionInWhichEveryoneCrashesHasNotCompleted() {
        assertThat(Invocation.of(
                                "run chang-roberts --topology ring:2 --fault 'crash = 0' --fault 'crash = 1' --engine sim")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aRunThatReachesItsHorizonHasStatusThree() {
        assertThat(Invocation.of("run lelann --topology ring:200 --max-messages 100")
                        .status())
                .isEqualTo(3);
    }

    @Test
    void optionsOverrideAScenarioFileAndItsTraceReplays() throws IOException {
        Path plan = Files.writeString(
                folder.resolve("my plan.conf"), "algorithm = r2\ntopology = ring:5\ndead = 1-2\nset.lower = 2");
        Path trace = folder.resolve("run.jsonl");

        JsonNode run = Invocation.of("run --topology ring:9 --json", plan, "--trace", trace)
                .json();
        JsonNode replay = Invocation.of("replay --json", trace).json();

        assertThat(run.get("informed").asInt()).isEqualTo(9);
        for (String key : List.of("outcome", "leaders", "messages", "lost", "deadLinks", "seed")) {
            assertThat(replay.get(key)).isEqualTo(run.get(key));
        }
    }

    @Test
    void aRefusedRunLeavesAnOlderTraceAlone() throws IOException {
        Path trace = Files.writeString(folder.resolve("run.jsonl"), "precious");

        Invocation.of("run r1 --topology ring:8 --set lower=2 --trace", trace).assertRefused("Theorem 5.6.1");

        assertThat(trace).hasContent("precious");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "run r1 --topology ring:3 --ids 1,2,2|duplicate id 2",
                "run r1 --topology ring:3 --ids 1,2|too few ids: ring:3 needs 3, but the list has 2",
                "run r1 --topology ring:2 --ids 1,9223372036854775808|within 64 bits",
                "run r1 --topology ring:8 --dead 1-3|ring:8 has no link 1-3",
                "run r1 --topology ring:8 --dead random:9|at most 8",
                "run r1 --topology ring:8 --initiators 8|has no position 8",
                "run r1 --topology mesh:3|r1 runs on a ring",
                "run dg --topology unoriented-ring:4|dg runs on a unidirectional ring",
                "run chang-robert --topology ring:3|did you mean 'chang-roberts'?",
                "run r1 --topolgy ring:3|did you mean '--topology'?",
                "rnu r1|did you mean 'run'?",
                "run r1 --topology ring:8 --set lowr=5|did you mean 'lower'?",
                "run r1 --topology ring:8 --engine simm|did you mean 'sim'?",
                "run r1|r1 needs a topology",
                "run --topology ring:8 --dead 3-4 --set t=0|but this run has 1",
                "run r1 --topology ring:400000000|raise -Xmx",
                "run r1 --topology ring:8 --set lower=4 --set upper=8|Theorem 5.6.1",
                "run r1 --topology ring:8 --set lower=9 --set upper=10|exclude the true size, 8",
                "run r1 --topology ring:8 --fault 'cut = 1-2, for = soon'|'soon' is not a time",
                "run r1 --topology ring:8 --trace no/such/folder/run.jsonl|its folder does not exist",
                "run missing.conf|missing.conf: no such file",
                "replay missing.jsonl|missing.jsonl: no such file",
                "fuzz r1 --topology ring:8 --runs 0|at least 1",
                "check r1 --topology ring:1000|at most 256",
                "list --jar missing.jar|missing.jar: no such file"
            })
    void badInputGetsOneLineThatNamesTheCause(String line, String cause) {
        Invocation.of(line).assertRefused(cause);
    }

    @Test
    void everyExampleInTheHelpIsAcceptedAndListNamesEveryAlgorithm() {
        assertThat(Invocation.of("list --json").json().findValuesAsText("name"))
                .containsExactlyElementsOf(
                        Registry.installed().all().stream().map(Algorithm::name).toList());
        List<String> examples = Stream.of("", "run", "fuzz", "check")
                .flatMap(command -> Invocation.of(command + " --help").out().lines())
                .filter(line -> line.startsWith("  hustings ") && !line.matches(".*\\w\\.[a-z]{3,}.*"))
                .map(line -> line.substring("  hustings ".length()))
                .distinct()
                .toList();

        assertThat(examples)
                .hasSizeGreaterThan(8)
                .allSatisfy(example ->
                        assertThat(Invocation.of(example).status()).as(example).isIn(0, 1));
    }
}
