package dev.hustings.graphfiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hustings.topology.StoredGraph;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeListTest extends Fixtures {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 1\n0 2\n1 2\n2 3\n",
                "0,1\r0,2\r1,2\r2,3",
                "0;1\n0;2\n;\n1;2;\n2;3;;\n",
                " 0 \t  1 \n0\t\t2\n1\u00a02\n2   3",
                "0, 1\n0 ; 2\n1,\t2\n2 3\n",
                "# made by hand\n% or not\n\n0 1 # first\n// more\n0 2\n\n1 2\n2 3\n",
                "source,target\n0,1\n0,2\n1,2\n2,3\n",
                "sep=;\nOur network;;\n\n\"From\";\"To\";\"km\"\n\"0\";\"1\";1,5\n0;2;2\n1;2;\n2;3;\"a; b\"\n",
                "FromNodeId ToNodeId\n0 1\n0 2\nFromNodeId ToNodeId\n1 2\n2 3\n",
                ",Target,Type,Source\n7,1,fibre,0\n8,2,,0\n9,2,radio link,1\n10,3,x,2\n",
                "\ttarget\tnote\tsource\n7\t1\t\t0\n8\t2\tx\t0\n9\t2\t\t1\n10\t3\tx\t2\n",
                "source\ttarget\n0\t\t1\n0\t2\n\t1\t2\n2\t3\n",
                "von nach\n0 1\n0 2\n1 2\n2 3\n",
                "u,v,kind\n0,1,fibre\n0,2,radio\n1,2,radio\n2,3,radio\n",
                "node1 node2\n0 1\n0 2\n1 2\n2 3\n",
                "0 1 {}\n0 2 {'weight': 2, 'kind': 'a; b'}\n1 2 {}\n2 3 {}\n",
                "0 1 7\n0 2 0.5\n1 2 1e-3\n2 3 -2\n",
                "0,1.0,fibre\n0.0,2,radio\n1,2,radio\n2,3,\"a, b\"\n",
                "0-1\n0 -- 2\n1->2\n2 - 3\n",
                "2 3\n1 0\n0 1\n2 2\n2 1\n2 0\n"
            })
    void aListAsPeopleSaveOrTypeItGivesTheCleanGraph(String text) throws IOException {
        StoredGraph graph = read("net.txt", text);

        assertThat(links(graph)).isEqualTo(KITE);
        assertThat(graph.size()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "New York,Z\u00fcrich\nZ\u00fcrich,\u6771\u4eac\n",
                "New York\tZ\u00fcrich\nZu\u0308rich\t\u6771\u4eac\n",
                "New York -- Z\u00fcrich\nZ\u00fcrich -> \u6771\u4eac\n",
                "\"New York\" Z\u00fcrich\n\"Z\u00fcrich\" \u6771\u4eac\n"
            })
    void idsMayHoldSpacesAndAnyLetters(String text) throws IOException {
        assertThat(links(read("net.csv", text))).isEqualTo("New York-Z\u00fcrich Z\u00fcrich-\u6771\u4eac");
    }

    @Test
    void nodesWithTheNamesOfColumnsAreStillNodes() throws IOException {
        assertThat(links(read("net.txt", "node1 node2\nnode2 node3\n"))).isEqualTo("node1-node2 node2-node3");
        assertThat(links(read("net.txt", "src dst\ndst relay\n"))).isEqualTo("src-dst dst-relay");
        assertThat(links(read("net.txt", "a b\n"))).isEqualTo("a-b");
        assertThat(links(read("net.txt", "a \"A\"\n"))).isEqualTo("a-A");
        assertThat(links(read("net.txt", "a b\nc d\n"))).isEqualTo("a-b c-d");
        assertThat(links(read("net.txt", "r1 r2\nr3 r14\n"))).isEqualTo("r1-r2 r3-r14");
    }

    @Test
    void aFirstLineThatDoesNotCountTheRestOrIsBelowAHeaderIsALink() throws IOException {
        assertThat(read("net.txt", "1 2\n2 3\n3 4\n").linkCount()).isEqualTo(3);
        assertThat(read("net.txt", "4 3\n1 2\n2 3\n").linkCount()).isEqualTo(3);
        assertThat(read("net.txt", "source,target\n4 2\n1 2\n2 3\n").linkCount())
                .isEqualTo(3);
    }

    static List<Arguments> unclear() {
        return List.of(
                arguments("0 1\n\n2\n", 3, "a link needs two nodes"),
                arguments("0,1\n,2\n", 2, "id is empty"),
                arguments("router,peer\na,b\nb,c\n", 1, "is a link or a heading"),
                arguments("id,u,v\n0,5,6\n1,6,7\n", 1, "is a link or a heading"),
                arguments("4 4\n0 1\n0 2\n1 2\n2 3\n", 1, "the numbers of nodes and links"),
                arguments("# one node has no link\n4 2\n1 2 0.5\n2 3 0.5\n", 2, "the numbers of nodes and links"),
                arguments("a b\nb New York\n", 2, "this line has 3 fields"),
                arguments("Oslo New York\nOslo Los Angeles\n", 1, "'York', after the first two fields"),
                arguments("a,b,c\nb,c,a\n", 1, "'c', after the first two fields"),
                arguments("Oslo,Rome\nRome,Bern\nBern,oslo\n", 3, "another spelling of 'Oslo'"),
                arguments("1,2\n2,3\n3,01\n", 3, "another spelling of '1'"),
                arguments("1,2\n2,NaN\n", 2, "missing or rounded"),
                arguments("source,target\n-,-\n1,2\n", 2, "missing or rounded"),
                arguments("1,2\n#REF!,2\n", 2, "missing or rounded"),
                arguments("1,2\n2,1.2E+11\n", 2, "missing or rounded"),
                arguments("0 1\n1 2 3\n", 2, "but the first has 2"),
                arguments("0 1 0,5\n1 2 0,5\n", 1, "is one node"),
                arguments("0,1\n\"1,2\n", 2, "a link needs two nodes"),
                arguments("0 1 1\n1 0 1\n1 1 0\n", 1, "adjacency matrix"),
                arguments("a,b\nsource,target\nb,c\n", 1, "above the header"),
                arguments("*Vertices 2\n1 a\n", 1, "this format is not read"),
                arguments("# only this\n", 1, "no nodes"),
                arguments("source,target\n", 1, "no nodes"));
    }

    @ParameterizedTest
    @MethodSource("unclear")
    void whatIsUnclearIsRefusedWithItsLine(String text, int line, String why) {
        assertRefused("net.txt", text, line, why);
    }
}
