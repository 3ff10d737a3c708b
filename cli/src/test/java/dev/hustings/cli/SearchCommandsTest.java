package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hustings.input.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code fuzz} and {@code check}. */
class SearchCommandsTest {
    @Test
    void fuzzCountsItsRuns() {
        JsonNode json = Invocation.of("fuzz r2 --topology ring:9 --set lower=3 --runs 200 --seed 1 --json")
                .json();

        assertThat(json.get("outcome").asText()).isEqualTo("completed");
        assertThat(json.get("runs").asInt()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dg --topology ring:9 --faults reordering,duplication",
                "r1 --topology ring:12 --set lower=3 --force"
            })
    void theCommandThatFuzzPrintsReproducesTheFailure(String arguments) {
        var fuzz = Invocation.of("fuzz " + arguments + " --runs 5000 --seed 1 --json");

        var again = Invocation.of(fuzz.json().get("reproduce").asText().replaceFirst("hustings", "") + " --json");

        assertThat(fuzz.status()).isEqualTo(1);
        assertThat(again.status()).isEqualTo(1);
        assertThat(again.json().get("violation"))
                .isNotNull()
                .isEqualTo(fuzz.json().at("/counterexample/violation"));
        assertThat(again.json().get("processors").asInt()).isLessThan(9);
    }

    @Test
    void checkFindsTheorem561sTwoLeadersAndItsTraceReplays(@TempDir Path folder) {
        Path trace = folder.resolve("two.jsonl");

        var check = Invocation.of(
                "check r1 --topology ring:4 --ids 1,2,3,4 --set lower=2 --set upper=4 --dead 3-0 --force --trace",
                trace);
        var replay = Invocation.of("replay --json", trace);

        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out()).contains("violated", "two leaders", "12. processor");
        assertThat(replay.json().get("leaders")).hasToString("[2,4]");
    }

    @ParameterizedTest
    @CsvSource({"'', verified, 0", "--max-states 100, incomplete, 3"})
    void checkIsVerifiedOnlyIfItsBudgetLasts(String budget, String outcome, int status) {
        var check = Invocation.of("check r1 --topology ring:3 --ids all --dead any:1 --json " + budget);

        assertThat(check.json().get("outcome").asText()).isEqualTo(outcome);
        assertThat(check.json().get("states").asLong()).isGreaterThan(100);
        assertThat(check.status()).isEqualTo(status);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"check chang-roberts --topology ring:18 --no-reduction", "run ghs --topology complete:3000"})
    void aJobThatFillsTheHeapIsIncomplete(String line, @TempDir Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                "-XX:+UseParallelGC",
                "-cp",
                System.getProperty("java.class.path"),
                Hustings.class.getName()));
        command.addAll(Text.items(line));

        Process job = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(job.waitFor()).as("%s", Files.readString(log)).isEqualTo(3);
        } finally {
            job.destroyForcibly();
        }
        assertThat(log).content().containsPattern("the heap .*ran out");
    }
}
