package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

    private String file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).resolveSibling(""));
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void deadLinksAndInitiatorsNameNodesById() throws IOException {
        String net = file("net.dot", OFFICES);
        Invocation reply = Invocation.of(
                "run ghs --dead 'New York--1' --initiators 'New York' --engine sim --json --topology", net);

        assertThat(reply.status()).as(reply.err()).isZero();
        assertThat(reply.json().get("informed").asInt()).isEqualTo(3);
        assertThat(reply.json().get("undecided")).map(JsonNode::asText).containsExactly("-1", "_all");
    }

    @Test
    void aTraceReplaysWithoutTheFileAndWithItsLabels() throws IOException {
        String net = file("net.dot", OFFICES);
        String trace = folder.resolve("run.jsonl").toString();
        Invocation run = Invocation.of(
                "run ghs --dead random:1 --initiators ber,_all --engine sim --steps --topology", net, "--trace", trace);
        Files.delete(Path.of(net));

        assertThat(run.out()).contains("processor ber 'Berlin \"HQ\"'");
        String stepsAndResult = run.out().substring(0, run.out().indexOf("\n  time "));
        assertThat(Invocation.of("replay", trace, "--steps").out()).startsWith(stepsAndResult);
    }

    @Test
    void theCommandThatFuzzPrintsRepeatsTheFailure() throws IOException {
        file("nets/my net.dot", OFFICES);
        String plan = file("plan.conf", "algorithm = ghs\ntopology = nets/my net.dot\ninitiators = \"-1,a,b\"");
        JsonNode report = Invocation.of("fuzz", plan, "--faults", "duplication", "--seed", "1", "--json")
                .json();
        String command = report.get("reproduce").asText();

        JsonNode again = Invocation.of(command.substring(command.indexOf(" run ")), "--json")
                .json();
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
    void runWithNoAlgorithmSaysWhatItChoseBesideTheJson(String options, String chosen) {
        Invocation reply = Invocation.of("run --json --engine sim --seed 1 --topology " + options);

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
        Invocation.of(command).assertRefused(why);
    }

    @Test
    void checkChoosesForTheDeadLinksThatItWillTry() {
        JsonNode verdict =
                Invocation.of("check --topology ring:3 --dead any:1 --json").json();

        assertThat(verdict.get("algorithm").asText()).isEqualTo("r1");
        assertThat(verdict.get("outcome").asText()).isEqualTo("verified");
    }

    @Test
    void aScenarioWithNoAlgorithmFindsItsTopologyBesideItself() throws IOException {
        file("plans/ring.csv", "a,b\nb,c\nc,d\nd,a");
        String plan = file("plans/plan.conf", "topology = ring.csv\ndead = a-b\nknows = [neighbours]\nengine = sim");

        assertThat(Invocation.of("run", plan).out())
                .startsWith("r2 {lower=1} on " + folder.resolve("plans/ring.csv") + ": completed");
        assertThat(Invocation.of("run", plan, "--topology", "ring.csv").err())
                .contains("--topology: ring.csv: no such file");
    }
}
