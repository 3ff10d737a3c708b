package dev.hustings.memory;

import dev.hustings.protocol.Effects;
import dev.hustings.topology.Port;
import java.util.List;

/**
 * A snapshot memory made of messages. A client has one operation under way at a time. Its port s leads to server s, and
 * a server's port p to process p.
 *
 * @param <C> what a client keeps
 * @param <R> what a server keeps
 */
interface Memory<C, R> {
    /** How a client's operation stands. */
    sealed interface Progress<C> {}

    record Underway<C>(C client) implements Progress<C> {}

    record Wrote<C>(C client) implements Progress<C> {}

    record Saw<C>(C client, View<Object> view) implements Progress<C> {}

    List<String> servers();

    /** How many of the servers may crash. */
    int spareServers();

    C client(int process, int cells);

    C write(C client, Object state, Effects<Object, ?> effects);

    C snapshot(C client, Effects<Object, ?> effects);

    /** Takes a snapshot when there is news for the client since its last, and sends nothing meanwhile. */
    C snapshotAfter(C client, View<Object> last, Effects<Object, ?> effects);

    Progress<C> hear(C client, Port server, Object message, Effects<Object, ?> effects);

    R server(int cells);

    R serve(R server, Port client, Object message, Effects<Object, ?> effects);
}
