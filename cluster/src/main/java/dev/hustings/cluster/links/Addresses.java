package dev.hustings.cluster.links;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import org.apache.pekko.actor.Address;

/** Reads and writes the addresses of nodes as people type them. */
public final class Addresses {
    private Addresses() {}

    /** Reads {@code HOST:PORT}, as a node of the actor system named, or a whole {@code pekko://SYSTEM@HOST:PORT}. */
    public static Address parse(String typed, String system) {
        String text = typed.strip();
        String refusal = "a node's address is HOST:PORT, such as 127.0.0.1:7355, not " + Text.quoted(typed);
        try {
            URI uri = new URI(text.contains("://") ? text : "pekko://" + system + "@" + text);
            if (uri.getHost() == null
                    || uri.getUserInfo() == null
                    || !uri.getPath().isEmpty()
                    || uri.getPort() < 0) {
                throw new BadInputException(refusal);
            }
            int port = Text.inRange("the port of " + Text.quoted(typed), uri.getPort(), 0, 65_535);
            return new Address(uri.getScheme(), uri.getUserInfo(), uri.getHost(), port);
        } catch (URISyntaxException e) {
            throw new BadInputException(refusal, e);
        }
    }

    /** Reads a list of addresses, separated by commas. */
    public static List<Address> parseAll(String typed, String system) {
        return Text.items(typed).stream().map(item -> parse(item, system)).toList();
    }

    /** Whether the address names this machine's loopback interface. No name is looked up. */
    public static boolean isLoopback(Address address) {
        return address.getHost().orElse("").matches("localhost|127(\\.\\d+){3}|\\[::1]");
    }

    /** {@code HOST:PORT}. */
    public static String text(Address address) {
        return address.getHost().orElse("") + ":" + address.getPort().orElse(0);
    }
}
