package dev.hustings.graphfiles;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hustings.input.BadInputException;
import dev.hustings.random.Dice;
import dev.hustings.topology.StoredGraph;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TopologyFilesTest extends Fixtures {
    private static final String GRAPHML = """
            <?xml version="1.0" encoding="UTF-8"?>
            <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
              <key id="d0" for="node" attr.name="label" attr.type="string"/>
              <graph edgedefault="directed">
                <node id="0"><data key="d0">Z\u00fcrich</data></node>
                <node id="1"><data key="d0">A &amp; B</data></node>
                <edge source="2" target="3"/> <!-- before its nodes -->
                <node id="2"><data key="d0">A &amp; B</data></node>
                <node id="3"/>
                <edge source="0" target="1"/>
                <edge source="1" target="0"/>
                <edge source="0" target="2"/>
                <edge source="1" target="2"/>
              </graph>
            </graphml>
            """;
    private static final String GML = """
            # a comment with [ and "
            Creator "by hand"
            graph [
              node [ id 0 label "Z&#252;rich" graphics [ x 1.0E10 id 9 label "no" ] ]
              node [ id 1 label "A &amp; B" note "C:\\users [#1]" ]
              edge [ source 2 target 3 weight +INF ]
              node [ id 2 label "A & B" ]
              node [ id "3" ]
              edge [ id "e1" source 0 target 1 ]
              edge [ source 1 target 0 ]
              edge [ source 0 target 2 ] # another
              edge [ source 1 target 2 ]
            ]
            """;
    private static final String DOT = """
            /* a comment with { */
            strict digraph "my net" {
              node [label="\\N", shape=box]; rankdir=LR
              0 [label="Z\u00fc" + "rich", pos="1,2!", width=-.5];
              1 [label=<<b>A</b> &amp; B>]
              "2" [label="A &\\nB"] // another
              0 -> {1, 2} [color="#ff0000"]
              subgraph cluster_tail { 1:n->2->3 }
              1 -> 0
            }
            """;

    static List<Arguments> samples() {
        return List.of(arguments("net.graphml", GRAPHML), arguments("net.gml", GML), arguments("net.dot", DOT));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void nodesAreKeyedByIdAndParallelEdgesAreOneLink(String name, String text) throws IOException {
        StoredGraph graph = read(name, text);

        assertThat(links(graph)).isEqualTo(KITE);
        assertThat(labels(graph)).containsExactly("Z\u00fcrich", "A & B", "A & B", "3");
    }

    @ParameterizedTest
    @MethodSource("samples")
    void howAFileIsSavedOrNamedChangesNothing(String name, String text) throws IOException {
        StoredGraph clean = read(name, text);

        for (String saved : List.of(
                "\ufeff" + text,
                text.replace("\n", "\r\n"),
                text.replace("\n", "\r"),
                "\n \n" + text.strip(),
                text.replace("\n", " \n\n\t"))) {
            assertThat(read(name, saved)).isEqualTo(clean);
            assertThat(read("net.txt", saved)).isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aFileCutShortAnywhereIsRefusedWithALine(String name, String text) {
        for (int length = 0; length < text.strip().length(); length++) {
            String start = text.substring(0, length);
            assertThatThrownBy(() -> read(name, start), "%s", start)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageMatching(".*" + name + ":\\d+: .*");
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aTypoIsEitherHarmlessOrRefusedWithALine(String name, String text) throws IOException {
        var dice = new Dice(1, name);
        for (int round = 0; round < Integer.getInteger("runs", 150); round++) {
            int at = dice.below(text.length());
            String typo = dice.pick(List.of(
                    "", "", "[", "]", "{", "}", "\"", "<", "=", "-", ",", ";", ":", "\n", " x ", "7", "\\", "@"));
            String changed = text.substring(0, at) + typo + text.substring(at + dice.below(2));
            try {
                assertThat(read(name, changed).size()).isPositive();
            } catch (BadInputException refusal) {
                assertThat(refusal).as(changed).hasMessageMatching(".*" + name + ":\\d+: .*");
            }
        }
    }

    static List<Arguments> mistakes() {
        return List.of(
                arguments("net.graphml", GRAPHML.replace("id=\"3\"", "id=\"1\""), 9, "also has the id '1'"),
                arguments("net.graphml", GRAPHML.replace("id=\"3\"", "id=\"4\""), 7, "ends at '3', but no node"),
                arguments("net.graphml", GRAPHML.replace(" id=\"3\"", ""), 9, "has no id"),
                arguments("net.graphml", GRAPHML.replace(" target=\"0\"", ""), 11, "has no target"),
                arguments("net.graphml", "\n" + GRAPHML.replace("&amp;", "&"), 7, "not well-formed"),
                arguments("net.graphml", GRAPHML.replace("</graph>", "<hyperedge/></graph>"), 14, "hyperedge"),
                arguments("net.graphml", GRAPHML.replace("</graph>", "</graph><graph/>"), 14, "second graph"),
                arguments("net.xml", "<gexf/>", 1, "not <gexf>"),
                arguments("net.gml", GML.replace("id \"3\"", "id 1"), 8, "also has the id '1'"),
                arguments("net.gml", GML.replace("id \"3\"", "id 4"), 6, "ends at '3', but no node"),
                arguments("net.gml", GML.replace("id \"3\"", ""), 8, "has no id"),
                arguments("net.gml", GML.replace(" target 0", ""), 10, "has no target"),
                arguments("net.gml", GML.replace("source 1 target 0", "1 0"), 10, "not valid GML"),
                arguments("net.gml", GML.replace("target 0 ]", "target 0"), 11, "not directly inside"),
                arguments("net.gml", GML + GML, 16, "second graph"),
                arguments("net.gml", "graph [" + " a [".repeat(5000), 1, "nested more than"),
                arguments("net.dot", DOT.replace("1 -> 0", "1 -> ;"), 9, "not valid DOT"),
                arguments("net.dot", DOT.replace("1 -> 0", "1 - 0"), 9, "not valid DOT"),
                arguments("net.dot", DOT.replace("1 -> 0", "r-1 -> 0"), 9, "not valid DOT"),
                arguments("net.dot", DOT.replace("1 -> 0", "1, 3 -> 0"), 9, "not valid DOT"),
                arguments("net.dot", DOT + "3 -> 0", 11, "outside the graph"),
                arguments("net.dot", DOT + DOT, 12, "second graph"),
                arguments("net.dot", "graph " + "{".repeat(5000), 1, "nested more than"),
                arguments("net.dot", "graph {}", 1, "no nodes"),
                arguments("net.dot", " \n", 1, "the file is empty"),
                arguments("net.txt", "0 1\n1\0 2", 2, "not UTF-8"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsRefusedWithItsLine(String name, String text, int line, String why) {
        assertRefused(name, text, line, why);
    }

    @Test
    void noExternalEntityIsResolved() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "private");
        String doctype = "?>\n<!DOCTYPE graphml [<!ENTITY x SYSTEM \"" + other.toUri() + "\">]>";

        assertRefused(
                "net.graphml", GRAPHML.replace("?>", doctype).replace("&amp;", "&x;"), 2, "a DOCTYPE is not read");
    }

    @Test
    void graphMlFromYedKeepsItsLabelsAndNestedNodes() throws IOException {
        StoredGraph graph = read("net.graphml", """
                <graphml xmlns:y="urn:yed"><key id="d6" for="node" yfiles.type="nodegraphics"/><graph>
                  <node id="n0"><data key="d6"><y:ShapeNode><y:NodeLabel>Core<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>
                  <node id="n1"><graph><node id="n1::n0"/></graph></node>
                  <edge source="n0" target="n1::n0"/>
                </graph></graphml>""");

        assertThat(links(graph)).isEqualTo("n0-n1::n0");
        assertThat(labels(graph)).containsExactlyInAnyOrder("Core", "n1", "n1::n0");
    }

    @Test
    void gmlKeepsEdgesWhoseIdsAreWiderThan32Bits() throws IOException {
        String text = "graph [ node [ id 1 ] node [ id 9000000000 ] edge [ source 1 target 9000000000 ] ]";

        assertThat(links(read("net.gml", text))).isEqualTo("1-9000000000");
    }

    @Test
    void aLongGmlFileKeepsAllItsEdgesAndItsLineNumbers() throws IOException {
        String star = IntStream.rangeClosed(1, 3000)
                .mapToObj(leaf -> "node [ id " + leaf + " ] edge [ source 0 target " + leaf + " ]\n")
                .collect(joining("", "graph [ node [ id 0 ]\n", ""));

        assertThat(read("net.gml", star + "]").linkCount()).isEqualTo(3000);
        assertRefused("net.gml", star + "node [ 5 ] ]", 3002, "not valid GML");
    }

    @Test
    void aFilePastTheLimitIsRefusedUnread() throws IOException {
        Path file = folder.resolve("huge.txt");
        try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(((long) TopologyFiles.MOST_MEGABYTES << 20) + 1);
        }

        assertThatThrownBy(() -> TopologyFiles.read(file)).hasMessageContaining("over the limit of 256 MB");
    }

    @Test
    void aSpecIsToldFromAFile() throws IOException {
        Files.writeString(folder.resolve("links"), "0 1");

        assertThat(TopologyFiles.parse("ring:8", folder)).isEqualTo(Topology.ring(8));
        assertThat(TopologyFiles.parse("links", folder).size()).isEqualTo(2);
        assertThatThrownBy(() -> TopologyFiles.parse("rng:8", folder)).hasMessageContaining("did you mean 'ring'");
        assertThatThrownBy(() -> TopologyFiles.parse("gone.gml", folder))
                .hasMessageEndingWith("gone.gml: no such file");
    }
}
