package dev.hustings.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The HTML around a report's data, with its styles, its scripts and D3 inside it. */
final class Page {
    static final int MOST_BYTES = 4_900_000;

    private static final List<String> STYLES = List.of("page.css", "header.css", "cards.css", "diagrams.css");
    private static final List<String> SCRIPTS = List.of(
            "words.js",
            "values.js",
            "colours.js",
            "film.js",
            "overview.js",
            "player.js",
            "layout.js",
            "legends.js",
            "network.js",
            "spacetime.js",
            "spacetime-layers.js",
            "inspector.js",
            "messages.js",
            "summary.js",
            "controls.js",
            "main.js");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

    private final String template = resource("page.html");
    private final Map<String, String> parts;

    Page() {
        String d3 = d3();
        String scripts = joined(SCRIPTS);
        String styles = joined(STYLES);
        // The browser then runs no other script and makes no request, whatever the data holds.
        String policy = "default-src 'none'; img-src data:; style-src %s; script-src %s %s"
                .formatted(hash(styles), hash(d3), hash(scripts));
        parts = Map.of("policy", policy, "styles", styles, "d3", d3, "scripts", scripts);
    }

    /** How many bytes the data may take. */
    int room() {
        return MOST_BYTES - Embedded.bytes(around("")) - "\"film\":,".length();
    }

    String around(String data) {
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(name -> Matcher.quoteReplacement(parts.getOrDefault(name.group(1), data)));
    }

    /** D3's licence asks that its notice go with each copy. */
    private static String d3() {
        String version = ConfigFactory.parseResources(Page.class, "/META-INF/maven/org.webjars.npm/d3/pom.properties")
                .getString("version");
        String folder = "/META-INF/resources/webjars/d3/" + version;
        return "/*! D3\n" + resource(folder + "/LICENSE") + "*/\n" + resource(folder + "/dist/d3.min.js");
    }

    private static String joined(List<String> names) {
        return names.stream().map(Page::resource).collect(joining("\n"));
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
            // A browser changes line ends in the same way before it takes a hash.
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new LinkageError("every JVM has SHA-256", e);
        }
    }
}
