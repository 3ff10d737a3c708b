package dev.hustings.files;

import static java.util.stream.Collectors.joining;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigSyntax;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.io.File;
import java.net.URL;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Internal: parses HOCON that may reach nothing outside itself: no includes, and no environment variables. */
public final class Hocon {
    private static final Pattern RESERVED_CHARACTER = Pattern.compile(
            "':'|Reserved character|may not be followed by token|Expecting close brace|Expecting end of input");

    /** After an equals sign, {@code ring:8} and {@code 1,4,2} are errors in HOCON, though they can mean one thing only. */
    private static final Pattern BARE_VALUE = Pattern.compile("\"(?:[^\"\\\\\\n]|\\\\.)*+\"|(?:#|//).*|([=:][ \\t]*+)"
            + "([A-Za-z-]++(?::[\\w.%]++(?:,[ ]?\\d++)*+)++|-?\\d[\\d>|-]*+(?:[ ]*+,[ ]*+-?\\d[\\d>|-]*+)++)");

    private static final Pattern KEY_WITHOUT_VALUE = Pattern.compile(
            "(?m)^[ \\t]*+([\\w.-]++)[ \\t]*+[=:][ \\t]*+(?:#.*+)?$(?=\\s*+(?:\\z|}|[\\w.-]++[ \\t]*+[={]))");

    private Hocon() {}

    /** {@code source} names the text in errors: a file, or an option such as {@code --fault}. */
    public static Config parse(String text, String source) {
        String lines = text.lines().collect(joining("\n"));
        var options = ConfigParseOptions.defaults()
                .setSyntax(ConfigSyntax.CONF)
                .setOriginDescription(source)
                .setIncluder(new NoIncludes(source, lines));
        try {
            String quoted = withBareValuesQuoted(lines);
            Config parsed = ConfigFactory.parseString(quoted, options);
            RepeatedKeys.refuse(quoted, source);

            return parsed.resolve(ConfigResolveOptions.noSystem());
        } catch (ConfigException e) {
            requireValues(lines, source);
            ConfigOrigin origin = e.origin();
            String why = String.valueOf(e.getMessage());
            if (origin != null) {
                why = why.substring(Math.min(why.length(), origin.description().length() + 2));
            }
            if (RESERVED_CHARACTER.matcher(why).find()) {
                why = why.replaceFirst(" \\((if you|no value|Reserved).*", "")
                        + "; put a value that holds : or , in double quotes";
            }
            throw new BadInputException(why, e).at(origin == null ? source : Keys.place(origin));
        } catch (StackOverflowError e) {
            throw new BadInputException(source + ": the text is nested too deeply", e);
        }
    }

    /** The parser takes the next line for such a key's value, and then complains of that line. */
    private static void requireValues(String text, String source) {
        Matcher empty = KEY_WITHOUT_VALUE.matcher(text);
        if (empty.find()) {
            throw new BadInputException(Text.quoted(empty.group(1)) + " has no value; give it one, or leave it out")
                    .at(Keys.place(source, (int)
                            text.substring(0, empty.end(1)).lines().count()));
        }
    }

    private static String withBareValuesQuoted(String text) {
        return BARE_VALUE.matcher(text).replaceAll(found -> found.group(2) == null ? "$0" : "$1\"$2\"");
    }

    private record NoIncludes(String source, String text)
            implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
        private static final Pattern INCLUDE = Pattern.compile("(?m)^[^#\\n]*?\\binclude\\s");

        @Override
        public ConfigIncluder withFallback(ConfigIncluder fallback) {
            return this;
        }

        @Override
        public ConfigObject include(ConfigIncludeContext context, String what) {
            throw refusal();
        }

        @Override
        public ConfigObject includeFile(ConfigIncludeContext context, File what) {
            throw refusal();
        }

        @Override
        public ConfigObject includeURL(ConfigIncludeContext context, URL what) {
            throw refusal();
        }

        @Override
        public ConfigObject includeResources(ConfigIncludeContext context, String what) {
            throw refusal();
        }

        // The parser does not tell an includer its line.
        private BadInputException refusal() {
            Matcher include = INCLUDE.matcher(text);
            long line = include.find()
                    ? text.substring(0, include.end() - 1).lines().count()
                    : 1;
            return new BadInputException("a scenario cannot include other files or URLs; paste their keys in")
                    .at(source + ":" + line);
        }
    }
}
