package dev.hustings.files;

import com.typesafe.config.ConfigUtil;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a key that one text gives twice. HOCON would keep the later value and silently drop the earlier, and its parser
 * cannot be asked about that. Objects may still be given in parts, and {@code +=} still adds to a list.
 */
final class RepeatedKeys {
    private static final Pattern TOKEN = Pattern.compile(
            "\"\"\"(?s:.*?)\"\"\"+|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|(?:#|//).*+|\\$\\{[^}]*+}|\\+=|[^\\s\"#/${}\\[\\],=:+]++|(?s:.)",
            Pattern.UNIX_LINES);

    /** The keys that an object has been given so far. One that has keys of its own is an object itself. */
    private static final class Given {
        final Map<String, Given> keys = new HashMap<>();
        int line;
        boolean isPlain;
    }

    private final String source;
    private final Matcher tokens;
    private String token = "";
    private int line = 1;

    private RepeatedKeys(String text, String source) {
        this.source = source;
        this.tokens = TOKEN.matcher(text);
    }

    /** The text must be valid HOCON. */
    static void refuse(String text, String source) {
        var scan = new RepeatedKeys(text, source);
        scan.advance();
        scan.skipLineEnds();
        if (scan.token.equals("{")) {
            scan.advance();
        }
        scan.fields(new Given());
    }

    private void fields(Given object) {
        var key = new StringBuilder();
        int keyLine = line;
        while (!token.isEmpty() && !token.equals("}")) {
            if (token.equals("=") || token.equals(":") || token.equals("+=") || token.equals("{")) {
                field(object, key.toString().strip(), keyLine);
                key.setLength(0);
            } else {
                if (!token.equals(",") && !token.isBlank()) {
                    keyLine = line;
                    key.append(token);
                }
                advance();
            }
        }
        advance();
    }

    private void field(Given object, String key, int keyLine) {
        boolean adds = token.equals("+=");
        if (!token.equals("{")) {
            advance();
            skipLineEnds();
        }
        adds |= token.equals("${" + key + "}") || token.equals("${?" + key + "}");
        boolean plain = !token.equals("{");
        Given given = object;
        for (String part : ConfigUtil.splitPath(key)) {
            given = given.keys.computeIfAbsent(part, unused -> new Given());
            if (given.isPlain && !adds) {
                throw repeated(key, keyLine, given);
            }
            given.line = given.line == 0 ? keyLine : given.line;
        }
        if (plain && !adds && !given.keys.isEmpty()) {
            throw repeated(key, keyLine, given);
        }
        given.isPlain = plain;
        value(given);
    }

    private void value(Given given) {
        while (!token.isEmpty() && !(token.length() == 1 && "\n,}]".contains(token))) {
            String first = token;
            advance();
            if (first.equals("{")) {
                fields(given);
            } else if (first.equals("[")) {
                items();
            }
        }
    }

    private void items() {
        while (!token.isEmpty() && !token.equals("]")) {
            value(new Given());
            if (!token.equals("]")) {
                advance();
            }
        }
        advance();
    }

    private void skipLineEnds() {
        while (!token.isEmpty() && token.isBlank()) {
            advance();
        }
    }

    /** Moves to the next token that is not a comment. At the end of the text the token is empty. */
    private void advance() {
        do {
            for (int at = token.indexOf('\n'); at >= 0; at = token.indexOf('\n', at + 1)) {
                line++;
            }
            token = tokens.find() ? tokens.group() : "";
        } while (token.startsWith("#") || token.startsWith("//"));
    }

    private BadInputException repeated(String key, int keyLine, Given earlier) {
        String first = earlier.line == keyLine ? "" : ", first on line " + earlier.line;
        return new BadInputException(
                        Text.quoted(key) + " is given twice" + first + "; give it once, with all of its values")
                .at(Keys.place(source, keyLine));
    }
}
