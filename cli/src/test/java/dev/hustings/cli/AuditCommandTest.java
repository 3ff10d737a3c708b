package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hustings.input.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuditCommandTest {
    private static final Path FIGURES = Path.of("..", "examples", "histories");

    @TempDir
    Path folder = Path.of("");

    @ParameterizedTest
    @CsvSource({
        "1a, 4.1 4.1c C4.1 VSC7",
        "1b, C4.1 C4.2 VSC7",
        "1c, 4.1 C4.1 VSC7",
        "2a-omitted, 3.3 C4.2 VSC7 Qs",
        "2a-delivered, 3.3 3.4 C4.2 VSC7 Qs",
        "2b, ''"
    })
    void thePapersFiguresGetTheirVerdicts(String figure, String violated) {
        var audit = Invocation.of("audit --json", FIGURES.resolve("figure-" + figure + ".json"));

        assertThat(texts(audit.json().get("violated"))).isEqualTo(Text.items(violated));
        assertThat(audit.status()).isEqualTo(violated.isEmpty() ? 0 : 1);
    }

    @Test
    void onlyThePromisedPropertiesAreJudged() {
        Path figure = FIGURES.resolve("figure-1a.json");

        assertThat(Invocation.of("audit --promise quasi", figure).status()).isZero();
        assertThat(texts(Invocation.of("audit --json --promise c4.1,q", figure)
                        .json()
                        .get("violated")))
                .containsExactly("C4.1");
        assertThat(texts(Invocation.of("audit --json --unfinished", figure)
                        .json()
                        .get("open")))
                .contains("4.1", "C4.1");
        Invocation.of("audit --promise 3.7", figure).assertRefused("unknown property '3.7'");
    }

    @Test
    void readsAFileWithNoVersionInAnyOrderAndNamesItsMessages() throws IOException {
        Path file = write("\uFEFF{'events': {'q': [['vchg', 1], ['dlvr', 'm'], ['dlvr', 'ghost'], ['leave']],\r\n"
                + "'p': [['vchg', 1], ['mcast', 'm'], ['crash']]}, 'system': {'a': [1]}, 'views': {'1': ['p', 'q']}}");

        var audit = Invocation.of("audit", file);

        assertThat(audit.out()).containsOnlyOnce("broken").contains("3.5: q delivers ghost, which nobody multicasts");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                       | but found an empty file
            []                                                       | line 1, column 1: expected an object
            {'views': {}}                                            | needs the key "events"
            {'version': 2, 'views': {}, 'events': {}}                | format version '2'
            {'views': {}, 'events': {}} {}                           | there is more after the history
            {'views': {'v': ['p']}, 'events': {'p': [['vchg', 'v'    | the file ends before the history does
            {'views': {'v': ['p',]}, 'events': {}}                   | line 1, column 22: this is not valid JSON
            {'views': {'v': ['p'], 'v': ['q']}, 'events': {}}        | Duplicate field 'v'
            {'views': {'v': ['p', 'p']}, 'events': {}}               | view 'v' names 'p' twice
            {'views': {'v': 'p'}, 'events': {}}                      | a list of the members of 'v'
            {'views': {}, 'events': {'p': [['vchg', 'v']]}}          | event 1 of 'p': view 'v' is not listed
            {'views': {}, 'events': {'p': [['dlv', 'm']]}}           | event 1 of 'p': unknown event 'dlv'; did you mean 'dlvr'?
            {'views': {}, 'events': {'p': [['mcast']]}}              | event 1 of 'p': expected the name of a message
            {'views': {}, 'events': {'p': [['crash', 'now']]}}       | event 1 of 'p': expected the end of the event
            {'views': {}, 'events': {'p': ['crash']}}                | event 1 of 'p': expected an event such as
            {'views': {}, 'events': {'p': [['crash'], ['crash']]}}   | event 2 of 'p': p has already crashed
            {'views': {}, 'events': {'p': [['dlvr', 'm']]}}          | event 1 of 'p': p delivers a message before
            {'views': {}, 'events': {'p': [['mcast', 1]], 'q': [['mcast', 1]]}} | event 1 of 'q': '1' was already multicast by 'p'
            """)
    void aMalformedHistoryIsRefusedWithItsPlace(String text, String cause) throws IOException {
        Invocation.of("audit", write(text)).assertRefused(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "1.0", "'1'"})
    void theVersionMayBeSpeltAsOtherToolsWriteIt(String version) throws IOException {
        Path file = write("{'version': " + version + ", 'views': {}, 'events': {}}");

        assertThat(Invocation.of("audit", file).status()).isZero();
    }

    @Test
    void aFileThatCannotBeReadIsRefused() {
        Invocation.of("audit", folder.resolve("missing.json")).assertRefused("no such file");
        Invocation.of("audit", folder).assertRefused(folder.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"strong", "quasi"})
    void aRunsHistoryPassesItsOwnAudit(String kind) throws IOException {
        Path file = folder.resolve("history.json");
        var run = Invocation.of(
                "run views-" + kind + " --topology complete:5 --engine sim --seed 3 --set workload=churn --json"
                        + " --fault 'partition = \"0,1\", at = 200ms, for = 2s' --fault 'crash = 3, at = 3s'"
                        + " --fault 'crash = 4, at = 4s, for = 1s' --history",
                file);

        var audit = Invocation.of("audit --json --promise " + kind, file);

        assertThat(run.status()).isZero();
        assertThat(audit.status()).as("%s", audit).isZero();
        assertThat(audit.json().get("open")).isEmpty();
        assertThat(audit.json().get("views")).isEqualTo(run.json().get("views"));
        assertThat(Files.readString(file)).contains("\"version\" : 1", "[\"crash\"]", "[\"leave\"]", "\"p4.1\"");
    }

    @Test
    void aCommitReportsItsDecisionsAndWritesAnUnfinishedHistory() {
        Path file = folder.resolve("history.json");

        var run = Invocation.of("run atomic-commit --topology complete:3 --engine sim --json --history", file);

        assertThat(texts(run.json().get("decisions"))).containsExactly("commit", "commit", "commit");
        assertThat(Invocation.of("audit", file).out()).contains("verified", "the run is not finished");
    }

    @Test
    void badRunsAreRefusedBeforeTheyStart() {
        Invocation.of("run dgs --topology ring:4 --history", folder.resolve("h.json"))
                .assertRefused("installs no views");
        Invocation.of("run views-quasi --topology complete:3 --history", folder).assertRefused("this is a folder");
        Invocation.of("run views-strong --topology complete:3 --set founders=4").assertRefused("at most 3");
        Invocation.of("run atomic-commit --topology complete:3 --set no=3").assertRefused("at most 2");
        Invocation.of("run atomic-commit --topology complete:3 --set over=quasi")
                .assertRefused("another aborts");
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("history.json"), text.replace('\'', '"'));
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }
}
