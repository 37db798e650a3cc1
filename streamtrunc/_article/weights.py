"""Written by `python -m benchmarks.fit`. `signals` says how to read it.

Fitted on pages of WCXB 1.0 (Murrough Foley, CC BY 4.0) and Zyte's article extraction benchmark.
"""
# ruff: noqa: E501

CONTENT = """
stray>0 siblings>.02 weight>65 core_gap>0: 23 -7 14 18 25 20 54 38 25 -41 41 -15 -2 -35 40 8
col_size>3 col_length>.2 core_gap>0 siblings>.00089: -33 -20 0 -11 -42 -40 -8 -23 6 18 33 36 -23 -8 12 21
weight>65 hidden>.84 col_share>.064 core_gap>0: -22 -28 -2 17 -53 12 17 34 -32 -7 -26 -3 8 -5 23 14
damping>.25 col_length>.5 hidden>.84 near_links>.12: -21 -12 2 -47 -27 17 26 32 -22 -15 0 24 -28 -14 14 24
siblings>.039 product>.045 stray_label>0 col_length>.5: -35 -32 -4 19 -23 -17 -18 -21 15 -43 21 28 -5 0 28 -3
col_length>.5 far_share>.036 weight>1.1 article>.15: -21 41 -16 18 -18 9 -30 22 -20 0 -14 4 -4 -1 14 22
col_share>.064 before>.98 page_product>.97 form>.45: -25 -26 -25 -4 -27 -54 -13 0 0 17 -31 -19 -10 -31 -22 -7
col_length>.5 core_climb>0 article>.15 weight>1.1: -18 19 -10 34 -2 -25 -22 19 -21 19 -22 0 12 16 -6 4
col_size>1 page_product>.7 h1_climb>4 weight>1.6: -24 -2 -5 -26 -19 -16 -7 -13 -13 13 -20 -20 8 -53 -3 12
body>1 page_prices>.078 stray_label>0 page_body>.62: 31 0 -17 21 -8 -9 -2 16 16 -29 0 -38 -10 -27 -28 -17
before>.93 h1_weight>0 far_share>.84 repeat>0: -14 -6 2 -14 -19 -7 15 -25 -6 0 -38 -11 -6 0 -17 -5
damping>.25 col_share>.83 stray_link>.63 before>.53: 1 6 9 23 10 -18 1 -29 -24 -4 22 14 3 6 0 -49
col_share>.83 page_links>.019 stray>.51 page_product>.88: -34 15 7 14 6 0 -3 0 0 -6 -18 -18 1 0 -19 0
page_product>.97 repeat>0 col_size>10 before>.78: 4 9 -27 -10 9 -35 -26 -6 -12 10 -31 -7 -2 -28 9 0
form>.1 repeat>0 kind>6 stray>.81: -26 3 -3 -32 -1 14 -1 26 -21 -14 -3 -10 -15 7 -1 4
before>.98 h1_weight>0 h1_weight>740 article>.15: -20 0 7 14 0 0 -23 -22 -14 -2 9 1 0 0 1 -19
header>1 h1_weight>3800 h1_climb>4 page_main>.99: -12 0 -29 -6 -7 4 0 7 -5 10 -36 1 -4 -11 0 -76
stray_label>.85 col_size>40 main>.97 page_weight>900: 12 -5 32 33 0 -2 8 0 10 -8 -35 7 1 -23 -6 -21
summary>.54 form>.45 col_mean>100 page_main>.96: -4 -27 -16 -2 0 22 -21 4 1 -19 -2 9 0 -19 -51 -4
col_size>1 hidden>.84 before>.98 col_size>130: -8 -6 -10 4 2 13 -15 -16 0 -32 0 34 0 0 0 5
page_links>.019 far_share>.39 body>1 solo>.16: -54 21 -4 17 -19 10 -9 7 -4 0 20 7 -14 -2 4 -11
near_links>.085 hidden>.086 col_mean>38 col_size>40: -18 -16 10 -4 -22 26 3 -1 -12 -23 1 11 -3 0 3 -43
kind>6 before>.0088 repeat>0 near_share>.016: -22 -3 2 8 -3 -1 0 32 -1 -10 -1 15 -1 0 -33 -5
summary>.54 damping>.1 review>.48 far_share>.84: 22 17 0 0 -10 -5 -31 0 0 9 0 0 -2 -30 0 5
faq>.23 page_links>.019 product>.25 before>.53: 0 3 1 -19 2 -1 19 6 0 -8 22 -5 -43 -16 28 -4
col_size>1 core_gap>.2 near_links>.12 solo>.16: -2 -1 26 11 11 11 13 -6 -18 4 -2 5 -11 -11 11 7
header>1 page_weight>900 page_links>.46 before>.62: -11 1 -9 5 -10 10 -2 -13 10 -4 -16 -7 6 33 -1 -15
caption>.15 focus>.32 siblings>.0029 siblings>.076: 10 4 -17 -2 -2 -16 16 5 0 0 0 0 -1 1 -40 1
form>.45 damping>.05 h1_weight>21 col_mean>100: -2 1 -21 -7 -2 -20 -18 6 6 15 -8 7 14 -19 -3 -2
page_links>.95 near_links>.085 h1_climb>1 page_links>.05: -13 0 10 0 7 0 -9 0 5 1 4 13 2 0 -8 32
stray_link>.8 main>1 page_main>0 kind>0: 0 0 -2 -29 4 -31 -3 -3 0 0 5 -16 0 3 -26 -18
col_size>40 col_length>.81 near_links>.085 page_links>.36: 1 2 2 7 0 -34 2 16 -2 -40 0 0 2 3 -4 25
kind>6 weight>9.3 page_weight>900 focus>.32: -14 -1 -5 0 0 -3 -4 5 10 32 -2 -10 -9 7 2 -5
before>.78 review>.93 h1_weight>740 before>.21: 51 0 -3 0 -3 0 7 0 -16 -24 4 15 32 -20 1 -7
repeat>0 solo>.25 page_body>.89 body>1: 18 -5 1 21 -4 -29 4 -14 6 -15 -4 -6 -22 -2 -24 1
col_share>.96 stray_link>.089 near_links>.25 page_prices>.27: 1 18 -11 -24 -12 8 3 -5 -13 3 3 1 7 1 21 -6
stray_link>.8 hidden>.086 post>.64 article>.67: 13 -1 -3 7 8 -1 -9 3 -14 -1 -11 -12 -14 -3 4 -15
product>.045 col_size>130 kind>0 kind>1: 16 1 0 -1 0 -64 0 0 0 0 0 0 -12 1 -26 29
figure>.15 col_size>18 page_body>.62 core_gap>0: -24 4 24 -5 -26 1 10 7 10 4 16 -3 -9 -11 -1 -25
col_mean>14 repeat>0 near_share>.03 caption>.15: -5 5 0 -9 -1 -29 0 0 -6 3 2 7 -12 1 -4 -24
faq>.23 h1_climb>1 figure>.068 article>.97: 0 -22 9 -13 11 -1 -17 2 0 -15 -12 7 -22 3 26 -3
core_gap>.36 page_prices>.037 solo>.32 comment>1: -16 3 -2 0 16 27 3 0 5 0 -7 16 -5 -5 6 21
summary>.54 col_mean>100 page_product>.013 h1_weight>310: 10 -1 -21 11 -8 -6 2 -11 -5 6 -32 -3 1 -6 8 -5
faq>.029 col_size>4 main>.99 page_body>.97: 6 4 -11 3 29 -6 13 -1 0 -11 0 -17 2 -8 14 9
form>1 page_links>.26 before>.53 article>1: 6 5 17 -12 -10 -2 3 -8 -4 6 -25 1 1 -4 -25 10
post>.16 stray>.38 page_prices>0 focus>.58: -1 3 15 10 -2 -3 0 6 20 -4 -12 -3 -26 -1 -22 10
stray_label>.24 page_links>.019 near_share>.11 page_links>.11: -16 2 9 6 6 7 -3 -5 0 0 -2 -5 0 0 5 -20
col_share>.96 page_body>.22 far_share>.39 body>1: 8 0 -2 7 -9 0 5 1 4 15 -17 0 -4 14 -9 0
page_product>.013 col_size>24 main>.88 focus>.73: 12 -17 -29 -17 -1 5 8 -17 -4 -4 5 0 -3 2 7 -9
h1_climb>4 h1_weight>0 page_main>.99 article>1: -3 0 2 0 -11 0 -2 0 -15 8 -2 -3 7 -7 11 -19
before>.62 review>.93 kind>0 length>270: 10 -1 4 -6 28 -16 -1 2 11 -13 11 -4 -1 -13 -18 -14
damping>.05 hidden>.15 near_links>.037 page_weight>440: 12 -8 -4 -3 -6 -20 -11 11 3 -11 -11 4 -2 8 2 -4
header>1 aside>.93 col_size>40 near_links>.12: 16 -7 -14 2 0 6 9 -1 -6 -11 2 2 0 9 -15 -14
before>.7 review>.93 main>1 h1_weight>160: 27 0 3 2 0 -6 -14 14 16 -24 1 -1 1 17 7 -8
core_gap>.36 near_share>.03 stray_link>.089 damping>.25: -2 16 -16 -2 6 -12 9 -8 0 0 1 18 6 -4 -13 0
kind>6 faq>.029 col_size>4 far_share>.0058: 6 0 0 -5 -1 0 -7 -6 21 4 -4 0 9 0 1 19
summary>.99 col_share>.064 repeat>0 col_length>.5: 4 0 -24 3 1 3 -6 -25 0 17 -9 -3 0 0 0 6
hidden>.086 near_links>.085 h1_weight>740 kind>1: 0 7 22 2 -8 -1 3 -9 -6 -3 -18 4 -20 5 11 -7
col_mean>9 main>1 page_links>.05 body>.062: 0 -25 0 4 -11 12 0 4 3 7 -2 -13 -13 0 5 1
focus>.94 col_size>10 col_length>.5 h1_weight>980: 3 -3 -1 -10 0 -7 4 6 -2 2 -1 17 -47 -4 -5 12
h1_climb>2 page_links>.072 page_weight>2400 article>.15: -6 5 -4 10 5 -2 -15 -19 12 -24 -1 -9 1 -3 1 13
form>.1 near_share>.00069 col_size>24 figure>.049: -1 8 -9 -19 0 16 0 9 19 -6 -3 1 -3 1 -31 3
page_links>.019 stray>.38 h1_weight>2500 page_body>.22: 1 -3 16 5 -12 1 12 8 3 2 10 -5 -25 3 -4 1
hidden>.00059 core_climb>0 core_gap>.14 h1_weight>740: 3 1 -4 -9 0 0 2 7 29 1 -1 -23 0 0 2 -6
faq>.23 page_links>.019 page_weight>14000 near_share>.11: -15 -8 12 0 0 12 5 13 -8 0 18 -1 0 14 0 -17
kind>7 col_length>.0062 page_links>.086 h1_weight>0: 3 5 8 -6 -13 6 -12 -8 -2 0 1 15 -14 7 0 9
solo>.16 post>.99 page_prices>.27 damping>.5: -13 0 12 -7 0 4 0 -14 -11 3 5 -2 0 8 -23 17
form>1 comment>.27 h1_climb>2 page_main>.97: -2 -28 -5 -1 21 21 -17 4 4 3 -6 4 0 25 0 -7
review>.48 stray>.38 post>.64 far_share>.0025: 0 -15 0 -9 1 6 18 -10 0 3 0 -9 -7 -2 20 4
hidden>.00059 hidden>.044 page_body>0 article>1: 4 3 0 -3 -1 -2 0 1 18 -23 0 4 4 14 0 -6
"""
