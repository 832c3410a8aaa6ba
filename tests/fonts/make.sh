#!/bin/sh
# Cuts the test fonts from Debian's fonts-noto-core, fonts-noto-color-emoji and fonts-droid-fallback. Needs fonttools.
set -eu
cd "$(dirname "$0")"
fonts=/usr/share/fonts/truetype

subset() {
    output=$1 source=$2
    shift 2
    pyftsubset "$fonts/$source" --output-file="$output" --no-hinting --name-IDs=0,1,2,4,6,13 "$@"
}

subset hebrew.ttf noto/NotoSansHebrew-Regular.ttf --unicodes=20,5B0-5F4
subset arabic.ttf noto/NotoSansArabic-Regular.ttf --unicodes=20,60C,61F,621-652,660-669
subset devanagari.ttf noto/NotoSansDevanagari-Regular.ttf --text='नमस्ते हिन्दी किताब क्षमा दुनिया धर्म।'
subset cjk.ttf droid/DroidSansFallbackFull.ttf --text='日本語の歌東京夜に駆けるさくらビンゴ大会中文你好世界春夏秋冬一二三、。「」ー'
subset emoji.ttf noto/NotoSansSymbols2-Regular.ttf --text='👍❤★🐕🎧'
subset bitmaps.ttf noto/NotoColorEmoji.ttf --text='🎂👍🏽1 '
python3 variable.py
python3 layers.py
