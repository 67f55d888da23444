-- Lets a view step from pixel to pixel through the marks of one kind, and count them without reading their text.
CREATE INDEX marks_by_kind ON events (session_id, kind, device, time_s, count) WHERE kind <> 'console';
