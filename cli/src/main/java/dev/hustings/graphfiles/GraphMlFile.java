package dev.hustings.graphfiles;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.topology.GraphBuilder;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jgrapht.nio.ImportException;
import org.jgrapht.nio.graphml.GraphMLEventDrivenImporter;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Reads GraphML with JGraphT, after an inspection. JGraphT's parser would fetch external entities and pass over
 * hyperedges, and it knows no lines.
 */
final class GraphMlFile {
    private static final String NO_DOCTYPE = "http://apache.org/xml/features/disallow-doctype-decl";

    private GraphMlFile() {}

    static void read(Source source, GraphBuilder graph) {
        // XML allows nothing before its declaration, not even the blank line that pasting leaves.
        String xml = source.text().stripLeading();
        var inspection = new Inspection(source, source.lineAt(source.text().length() - xml.length()) - 1);
        inspection.inspect(xml);

        var importer = new GraphMLEventDrivenImporter();
        importer.setSchemaValidation(false);
        importer.addVertexConsumer(id -> graph.node(id, inspection.drawnLabels.getOrDefault(id, "")));
        importer.addVertexAttributeConsumer((attribute, value) -> {
            if (attribute.getSecond().equalsIgnoreCase(inspection.labelKey)) {
                graph.node(attribute.getFirst(), value.getValue());
            }
        });
        importer.addEdgeConsumer(edge -> graph.link(edge.getFirst(), edge.getSecond()));
        try {
            importer.importInput(new StringReader(xml));
        } catch (ImportException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new BadInputException("cannot read this GraphML: " + cause.getMessage(), e).at(source.file());
        }
    }

    private static final class Inspection extends DefaultHandler {
        /** What yEd shows on each node, which it keeps outside GraphML's own attributes. */
        final Map<String, String> drawnLabels = new HashMap<>();

        /** The attribute that labels nodes; igraph calls it "name". */
        String labelKey = "name";

        private final Source source;
        private final int linesSkipped;
        private final Roster roster;
        private final StringBuilder text = new StringBuilder();
        private @Nullable Locator locator;
        private String node = "";
        private boolean inDrawnLabel;
        private int depth;
        private int graphs;

        Inspection(Source source, int linesSkipped) {
            this.source = source;
            this.linesSkipped = linesSkipped;
            this.roster = new Roster(source::refusal);
        }

        void inspect(String xml) {
            try {
                SAXParserFactory parsers = SAXParserFactory.newDefaultNSInstance();
                parsers.setFeature(NO_DOCTYPE, true);
                parsers.newSAXParser().parse(new InputSource(new StringReader(xml)), this);
            } catch (SAXParseException e) {
                throw source.refusal(
                        linesSkipped + Math.max(1, e.getLineNumber()),
                        String.valueOf(e.getMessage()).contains(NO_DOCTYPE)
                                ? "a DOCTYPE is not read, since it can refer to other files; GraphML needs none, so remove it"
                                : "this is not well-formed XML: " + e.getMessage());
            } catch (SAXException | IOException e) {
                throw source.refusal(line(), "this is not well-formed XML");
            } catch (ParserConfigurationException e) {
                throw new IllegalStateException("the JDK's XML parser has this feature", e);
            }
            roster.requireAllDeclared();
        }

        @Override
        public void setDocumentLocator(Locator given) {
            locator = given;
        }

        @Override
        public void startElement(String uri, String element, String qualified, Attributes attributes) {
            if (depth++ == 0 && !element.equals("graphml")) {
                throw source.refusal(line(), "GraphML begins with <graphml>, not <" + element + ">");
            }
            switch (element) {
                case "node" -> node = roster.node(attributes.getValue("id"), line());
                case "edge" -> {
                    roster.end("source", attributes.getValue("source"), line());
                    roster.end("target", attributes.getValue("target"), line());
                }
                case "NodeLabel" -> inDrawnLabel = true;
                case "key" -> inspectKey(attributes);
                case "hyperedge" ->
                    throw source.refusal(line(), "a link has two ends; replace this hyperedge by edges");
                case "graph" -> {
                    if (depth == 2 && graphs++ > 0) {
                        throw source.refusal(line(), Source.SECOND_GRAPH);
                    }
                }
                default -> {}
            }
        }

        @Override
        public void characters(char[] letters, int start, int length) {
            if (inDrawnLabel) {
                text.append(letters, start, length);
            }
        }

        @Override
        public void endElement(String uri, String element, String qualified) {
            depth--;
            if (element.equals("NodeLabel")) {
                drawnLabels.putIfAbsent(node, text.toString());
                text.setLength(0);
                inDrawnLabel = false;
            }
        }

        private void inspectKey(Attributes key) {
            if ("label".equalsIgnoreCase(key.getValue("attr.name"))
                    && !"edge".equals(key.getValue("for"))
                    && !"graph".equals(key.getValue("for"))) {
                labelKey = "label";
            }
            String type = key.getValue("attr.type");
            if (type != null && !type.matches("boolean|int|long|float|double|string")) {
                throw source.refusal(line(), "GraphML has no attr.type " + Text.quoted(type) + "; change it to string");
            }
        }

        private int line() {
            return linesSkipped + (locator == null ? 1 : Math.max(1, locator.getLineNumber()));
        }
    }
}
