reversi = ريفيرسي
shelf-reversi = حاصر الأقراص لتقلبها. صاحب الأقراص الأكثر يفوز.
reversi-rules = ضع قرصًا يحصر صفًا من أقراص خصمك بينه وبين قرص آخر لك، فينقلب ذلك الصف. إن لم تجد نقلة انتقل الدور إلى خصمك. وحين لا يجد أي منكما نقلة، يفوز صاحب الأقراص الأكثر.
reversi-played = لعب { $player } في { $place }، فقلب { $cells }.
reversi-count = الأسود { $black }، الأبيض { $white }.
reversi-pass = لا يجد { $player } نقلة، فينتقل الدور.
refusal-nothing-to-turn = لن يقلب قرص في { $cell } أي قرص.
