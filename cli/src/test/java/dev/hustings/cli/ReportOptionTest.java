package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.election.Election;
import dev.hustings.report.Written;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportOptionTest {
    private static final String TWO_LEADERS =
            "r1 --topology ring:4 --ids 1,2,3,4 --set lower=2 --set upper=4 --dead 3-0 --force";

    @TempDir
    Path folder;

    private Path page;

    @BeforeEach
    void namePage() {
        page = folder.resolve("page.html");
    }

    @Test
    void aRunOnActorsAndItsReplayShowTheSameSteps() {
        Path trace = folder.resolve("run.jsonl");

        Invocation run = Invocation.of("run r1 --topology ring:8 --dead 3-4 --json --trace", trace, "--report", page);
        Written ran = Written.read(page);
        Invocation replay = Invocation.of("replay", trace, "--report", page);

        assertThat(List.of(run.status(), replay.status())).containsOnly(0);
        assertThat(ran.number("/messages/total"))
                .isEqualTo(run.json().get("messages").asLong());
        assertThat(Written.read(page).list("/film/steps"))
                .isEqualTo(ran.list("/film/steps"))
                .isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "check r1 --topology ring:3 --ids all --dead any:1, 0, verified, No counterexample was found",
        "check r1 --topology ring:9 --max-states 1 --no-reduction, 3, incomplete, No counterexample was found",
        "fuzz r1 --topology ring:6 --runs 20 --seed 1, 0, completed, No run failed"
    })
    void aSearchThatFindsNoFailureSaysSoAndShowsAnExample(String line, int status, String verdict, String caption) {
        assertThat(Invocation.of(line, "--report", page).status()).isEqualTo(status);

        Written report = Written.read(page);
        assertThat(report.text("/heading/status")).isEqualTo(verdict);
        assertThat(report.text("/heading/caption")).startsWith(caption).endsWith("as an example");
        assertThat(report.list("/film/steps")).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "fuzz --seed 1"})
    void aCounterexampleEndsWithTheStepThatBreaksTheProperty(String command) {
        Invocation search = Invocation.of(command + " " + TWO_LEADERS + " --json --report", page);

        Written report = Written.read(page);
        assertThat(search.status()).isEqualTo(1);
        assertThat(report.text("/breach/property")).isEqualTo(Election.UNIQUENESS);
        assertThat(report.number("/breach/moment/step")).isEqualTo(report.number("/steps"));
        if (search.json().has("reproduce")) {
            assertThat(report.text("/heading/caption"))
                    .isEqualTo("The smallest failure found, up to the step that fails");
            assertThat(report.data().at("/heading/lines").findValuesAsText("text"))
                    .contains(search.json().get("reproduce").asText());
        }
    }

    /** Each of these would be refused later for another reason, so the report's file is looked at first. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "run r1 --topology mesh:3",
                "fuzz r1 --topology mesh:3",
                "check r1 --topology mesh:3",
                "replay none"
            })
    void aFileThatCannotBeWrittenIsRefusedFirstAndARefusedRunLeavesAnOlderFileAlone(String line) throws IOException {
        Invocation.of(line, "--report", folder.resolve("missing/page.html")).assertRefused("folder does not exist");
        Invocation.of(line, "--report", folder).assertRefused("this is a folder");
        Invocation.of(line, "--report", folder.resolve("x".repeat(300))).assertRefused("cannot be created");
        assertThat(Invocation.of(line, "--report", page).status()).isEqualTo(2);
        assertThat(page).doesNotExist();

        Files.writeString(page, "older");

        assertThat(Invocation.of(line, "--report", page).status()).isEqualTo(2);
        assertThat(page).hasContent("older");
    }

    @Test
    void aReplayThatIsRefusedHalfwayLeavesAnOlderFileAlone() throws IOException {
        Path trace = folder.resolve("run.jsonl");
        Invocation.of("run r1 --topology ring:4 --engine sim --trace", trace);
        Files.write(trace, Files.readAllLines(trace).subList(0, 6));
        Files.writeString(page, "older");

        Invocation.of("replay", trace, "--report", page).assertRefused("cut short");

        assertThat(page).hasContent("older");
    }

    @Test
    void aReportNeverTakesThePlaceOfAnotherOfTheCommandsFiles() throws IOException {
        Path graph = Files.writeString(folder.resolve("graph.txt"), "a b\nb c\n");

        Invocation.of("run r1 --topology ring:4 --trace", page, "--report", page)
                .assertRefused("already uses");
        Invocation.of("replay", graph, "--report", graph).assertRefused("already uses");
        Invocation.of("run ghs --topology", graph, "--report", graph).assertRefused("already uses");

        assertThat(graph).hasContent("a b\nb c\n");
    }
}
