package dev.hustings.cluster.links;

import dev.hustings.cluster.links.Frame.Data;
import dev.hustings.cluster.links.Frame.Piece;
import dev.hustings.cluster.wire.Decoder;
import dev.hustings.cluster.wire.MalformedException;
import dev.hustings.cluster.wire.Vocabulary;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The receiving half of a link, for one incarnation of the sender. It takes pieces in order only, and joins them. */
final class Inbound {
    private final LinkSettings settings;
    private final Vocabulary vocabulary;
    private @Nullable ByteArrayOutputStream partial;
    private boolean oversized;
    private long expected;
    private long gapInRound;
    private int piecesToAcknowledge;
    private long bytesToAcknowledge;

    Inbound(LinkSettings settings, Vocabulary vocabulary) {
        this.settings = settings;
        this.vocabulary = vocabulary;
    }

    /**
     * The messages that this frame completes.
     *
     * @throws MalformedException if they cannot be read; the link goes on with the next batch
     */
    List<Object> accept(Data frame) {
        if (frame.floor() > expected) {
            expected = frame.floor();
            partial = null;
            oversized = false;
        }
        if (frame.sequence() > expected) {
            gapInRound = Math.max(gapInRound, frame.round());
        }
        Piece piece = frame.piece();
        if (frame.sequence() != expected || piece.size() == 0) {
            return List.of();
        }
        expected++;
        piecesToAcknowledge++;
        bytesToAcknowledge += piece.size();
        if (piece.messages > 0 && partial == null) {
            return Decoder.readAll(vocabulary, piece.bytes, piece.from, piece.to);
        }
        return join(piece);
    }

    /** Acknowledgements ride on other frames, unless the sender would soon have to wait for one. */
    boolean mustAnswer() {
        return gapInRound != 0
                || piecesToAcknowledge >= Outbound.MOST_IN_FLIGHT / 4
                || bytesToAcknowledge > settings.window() / 4;
    }

    long expected() {
        return expected;
    }

    /** Notes that an acknowledgement is on its way, and returns the gap that it must report. */
    long answer() {
        long gap = gapInRound;
        gapInRound = 0;
        piecesToAcknowledge = 0;
        bytesToAcknowledge = 0;
        return gap;
    }

    private List<Object> join(Piece piece) {
        ByteArrayOutputStream joined = partial == null ? new ByteArrayOutputStream() : partial;
        oversized |= joined.size() > settings.largestMessage() + settings.piece();
        if (!oversized) {
            joined.write(piece.bytes, piece.from, piece.size());
        }
        partial = piece.messages == 0 ? joined : null;
        if (partial != null) {
            return List.of();
        }
        if (oversized) {
            oversized = false;
            throw new MalformedException("a message is larger than hustings.cluster.links.largest-message");
        }
        return Decoder.readAll(vocabulary, joined.toByteArray(), 0, joined.size());
    }
}
