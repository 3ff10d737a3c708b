package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Topology files and the chooser, through the command. */
class OwnNetworksTest {
    private static final String OFFICES = """
            graph {
              "New York" -- ber -- "a,b" -- "New York" -- "-1" -- all
              ber [label="Berlin \\"HQ\\""]
            }""";

    @TempDir
    Path folder = Path.of("");

    private record Reply(int status, String out, String err) {
        JsonNode json() throws IOException {
            return new JsonMapper().readTree(out);
        }
    }

    private static Reply hustings(String... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Hustings.execute(new PrintWriter(out), new PrintWriter(err), args);
        return new Reply(status, out.toString(), err.toString());
    }

    private String file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).resolveSibling(""));
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void deadLinksAndInitiatorsNameNodesById() throws IOException {
        String net = file("net.dot", OFFICES);
        Reply reply = hustings(
                "run",
                "ghs",
                "--topology",
                net,
                "--dead",
                "New York--1",
                "--initiators",
                "New York",
                "--engine",
                "sim",
                "--json");

        assertThat(reply.status()).as(reply.err()).isZero();
        assertThat(reply.json().get("informed").asInt()).isEqualTo(3);
        assertThat(reply.json().get("undecided")).map(JsonNode::asText).containsExactly("-1", "_all");
    }

    @Test
    void aTraceReplaysWithoutTheFileAndWithItsLabels() throws IOException {
        String net = file("net.dot", OFFICES);
        String trace = folder.resolve("run.jsonl").toString();
        Reply run = hustings(
                "run",
                "ghs",
                "--topology",
                net,
                "--dead",
                "random:1",
                "--initiators",
                "ber,_all",
                "--engine",
                "sim",
                "--trace",
                trace,
                "--steps");
        Files.delete(Path.of(net));

        assertThat(run.out()).contains("processor ber ");
        assertThat(hustings("replay", trace, "--steps")).isEqualTo(run);
    }

    @Test
    void theCommandThatFuzzPrintsRepeatsTheFailure() throws IOException {
        file("nets/my net.dot", OFFICES);
        String plan = file("plan.conf", "algorithm = ghs\ntopology = nets/my net.dot\ninitiators = \"-1,a,b\"");
        JsonNode report = hustings("fuzz", plan, "--faults", "duplication", "--seed", "1", "--json")
                .json();
        String[] words = Pattern.compile("'([^']*)'|(\\S+)")
                .matcher(report.get("reproduce").asText() + " --json")
                .results()
                .skip(1)
                .map(word -> word.group(word.group(1) != null ? 1 : 2))
                .toArray(String[]::new);

        JsonNode again = hustings(words).json();
        assertThat(again.get("outcome").asText()).isEqualTo("violated");
        assertThat(again.get("violation")).isEqualTo(report.at("/counterexample/violation"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ring:8 | dgs",
                "ring:8 --dead 3-4 | r1",
                "ring:8 --set t=1 --set lower=5 --set upper=9 | r1",
                "ring:8 --dead 3-4 --knows neighbours | r2",
                "ring:8 --dead 3-4,5-6 --dead-links reported | chordal",
                "ring:8 --fault dead=3-4,reports=true | chordal",
                "mesh:4 --dead random:3 | m1",
                "mesh:4 --dead random:1 --set t=4 | m2",
                "complete:20 | chordal-fast",
                "complete:6 --dead random:4 --knows nothing | ghs"
            })
    void runWithNoAlgorithmSaysWhatItChoseBesideTheJson(String options, String chosen) throws IOException {
        Reply reply = hustings(("run --json --engine sim --seed 1 --topology " + options).split(" "));

        assertThat(reply.status()).as(reply.err()).isZero();
        assertThat(reply.err()).startsWith("hustings: chose " + chosen + ": ");
        assertThat(reply.out().lines()).hasSize(1);
        assertThat(reply.json().get("algorithm").asText()).isEqualTo(chosen);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run --topology ring:8 --dead 3-4 --knows nothing | Theorem 5.6.1",
                "run --topology ring:8 --dead 3-4 --set lower=4 | Theorem 5.6.1",
                "run --topology mesh:4 --dead random:8 | Theorem 6.5.1",
                "run --topology complete:5 --dead 0-1 --dead-links silent | only on rings and meshes",
                "run --topology ring:8 --fault crash=3 | tolerates crashes",
                "run --topology ring:8 --set lower=9 | lower <= size <= upper",
                "run --topology ring:8 --set lowr=3 | did you mean 'lower'",
                "run --topology ring:8 --knows sise | did you mean 'size'",
                "run r1 --topology ring:8 --knows nothing | r1 has its own assumptions",
                "run net.gml | give it after --topology",
                "run | name an algorithm"
            })
    void whatCannotBeChosenIsRefusedInOneLine(String command, String why) {
        Reply reply = hustings(command.split(" "));

        assertThat(reply.status()).isEqualTo(2);
        assertThat(reply.err().lines()).singleElement().asString().contains(why);
    }

    @Test
    void aScenarioWithNoAlgorithmFindsItsTopologyBesideItself() throws IOException {
        file("plans/ring.csv", "a,b\nb,c\nc,d\nd,a");
        String plan = file("plans/plan.conf", "topology = ring.csv\ndead = a-b\nknows = [neighbours]\nengine = sim");

        assertThat(hustings("run", plan).out())
                .startsWith("r2 {lower=1} on " + folder.resolve("plans/ring.csv") + ": completed");
        assertThat(hustings("run", plan, "--topology", "ring.csv").err())
                .contains("--topology: ring.csv: no such file");
    }
}
