package dev.hustings.cluster.links;

import dev.hustings.cluster.links.Frame.Piece;
import dev.hustings.cluster.wire.Encoder;
import dev.hustings.cluster.wire.Vocabulary;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of a link. It gathers messages into batches, splits those into numbered pieces, and keeps each piece
 * until it is acknowledged. It sends a piece again only when the receiver has seen a gap, so a node that is down or slow
 * is never sent more than one window.
 */
final class Outbound {
    /** Far fewer than Artery's send queue holds, which all links to a node share with the application. */
    static final int MOST_IN_FLIGHT = 128;

    private final LinkSettings settings;
    private final Encoder batch;
    private final Deque<Piece> inFlight = new ArrayDeque<>();
    private final Deque<Piece> waiting = new ArrayDeque<>();
    private int messagesInBatch;
    private long bytesInFlight;
    private long bytesInPieces;
    private long floor;
    private long round = 1;

    long sent;
    long depth;
    long retransmissions;
    long discarded;

    Outbound(LinkSettings settings, Vocabulary vocabulary) {
        this.settings = settings;
        this.batch = new Encoder(vocabulary, settings.largestMessage());
    }

    void add(Object message) {
        if (bytes() > settings.backlog()) {
            discardAll();
        }
        batch.append(message);
        messagesInBatch++;
        sent++;
        depth++;
        if (batch.size() >= settings.piece() * 3 / 4) {
            split();
        }
    }

    /** The piece to send now as number {@link #next}, if there is one and the window is open. */
    @Nullable
    Piece take() {
        if (inFlight.size() >= MOST_IN_FLIGHT || bytesInFlight >= settings.window()) {
            return null;
        }
        if (waiting.isEmpty() && messagesInBatch > 0) {
            split();
        }
        Piece piece = waiting.poll();
        if (piece != null) {
            inFlight.add(piece);
            bytesInFlight += piece.size();
        }
        return piece;
    }

    void acknowledge(long ack, long gapInRound) {
        for (; floor < ack && !(inFlight.isEmpty() && waiting.isEmpty()); floor++) {
            // A piece that waits to be sent again may turn out to have arrived.
            boolean wasInFlight = !inFlight.isEmpty();
            Piece piece = wasInFlight ? inFlight.remove() : waiting.remove();
            bytesInFlight -= wasInFlight ? piece.size() : 0;
            bytesInPieces -= piece.size();
            depth -= piece.messages;
        }
        if (gapInRound == round) {
            round++;
            retransmissions += inFlight.size();
            bytesInFlight = 0;
            while (!inFlight.isEmpty()) {
                waiting.addFirst(inFlight.removeLast());
            }
        }
    }

    /** Gives up every message. The receiver learns of it from the floor, and skips them. */
    void discardAll() {
        floor += inFlight.size() + waiting.size();
        discarded += depth;
        inFlight.clear();
        waiting.clear();
        batch.finish();
        messagesInBatch = 0;
        bytesInFlight = 0;
        bytesInPieces = 0;
        depth = 0;
    }

    /** Gives up every message, and numbers pieces from 0 for a new incarnation of the receiver. */
    void startOver() {
        discardAll();
        floor = 0;
    }

    long floor() {
        return floor;
    }

    long next() {
        return floor + inFlight.size();
    }

    long round() {
        return round;
    }

    long bytes() {
        return bytesInPieces + batch.size();
    }

    private void split() {
        byte[] bytes = batch.finish();
        for (int from = 0; from < bytes.length; from += settings.piece()) {
            int to = Math.min(bytes.length, from + settings.piece());
            waiting.add(new Piece(bytes, from, to, to == bytes.length ? messagesInBatch : 0));
        }
        bytesInPieces += bytes.length;
        messagesInBatch = 0;
    }
}
