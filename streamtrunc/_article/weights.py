"""Written by `python -m benchmarks.fit`. `signals` says how to read it.

Fitted on pages of WCXB 1.0 (Murrough Foley, CC BY 4.0) and Zyte's article extraction benchmark.
"""
# ruff: noqa: E501

CONTENT = """
core_climb>0 siblings>.017 weight>1.2 hidden>.84: -37 -58 -2 -26 -21 -44 -8 -14 -24 -51 -13 -30 20 -39 49 3
furniture>.87 col_length>.13 core_gap>0 col_share>.054: -35 4 -19 7 -43 -34 -43 -22 18 19 20 37 -13 3 10 20
weight>81 stray>.51 core_climb>0 page_product>.011: 9 35 -4 16 -7 14 -33 -5 -31 16 -10 12 -21 9 -30 1
damping>.1 col_length>.21 near_links>.13 h1_weight>770: -20 9 14 32 -22 -11 -10 28 -31 7 -18 26 -37 -22 -34 -20
siblings>.037 product>.041 stray>.76 weight>1.8: -22 -26 -13 -5 -17 8 -29 -6 -30 -58 4 23 -8 0 -17 7
col_length>.21 far_share>.049 hidden>.84 article>.12: -23 -30 3 9 -21 -8 -25 -17 -27 -21 -13 -22 -13 -12 5 24
col_share>.0029 before>.96 far_share>.84 col_size>1: -19 -10 -27 -11 -20 -10 -32 -25 -4 2 -31 -20 -1 23 -16 -16
near_share>.00077 body>1 before>.96 article>.48: -20 8 -12 -18 -21 2 -25 -23 -2 20 -8 3 -24 -23 -28 -15
before>.99 form>.91 col_share>.78 h1_climb>4: -23 -22 2 -25 -67 0 22 -27 -18 -9 -19 -26 0 0 -65 0
core_climb>0 solo>.81 stray_label>0 h1_weight>770: 11 10 22 -18 -6 6 -26 -16 5 -16 14 -30 -10 -22 -29 -30
furniture>.03 hidden>.84 main>1 repeat>0: -13 3 -15 9 -23 -32 -25 -1 -3 -29 -18 -38 -11 -27 -14 -16
h1_climb>2 product>.13 core_climb>0 page_body>.53: -33 10 8 -2 -5 -22 15 -9 14 -3 7 0 -2 -18 -17 -28
col_share>.94 stray_link>.82 header>1 page_links>.56: -22 12 -21 0 0 22 -19 -42 8 4 28 0 24 16 -27 2
page_product>.96 repeat>0 before>.81 before>.0064: -14 -9 -11 -3 0 0 0 0 9 -26 -30 -6 -8 -18 -18 -9
form>.45 near_share>.00033 focus>.32 comment>.091: 19 -21 31 -27 -10 -24 9 41 11 2 -18 -4 -12 -10 -32 4
before>.62 h1_weight>770 near_links>.087 article>.12: 0 8 -28 -19 -5 35 -19 -27 7 -8 11 -3 -5 18 5 -17
col_size>1 stray_label>.24 page_body>.23 col_length>.13: -5 10 -12 -5 -11 1 -25 -16 -3 -4 0 18 2 8 0 -21
furniture>.014 summary>.99 page_weight>430 h1_weight>0: 0 0 -6 -31 28 -2 -12 -8 0 -57 2 18 -15 -24 -17 2
repeat>0 col_share>.024 summary>.13 form>.079: 1 0 -1 0 -15 -1 -27 -3 -1 -3 -45 -8 1 1 3 -44
main>1 core_climb>2 hidden>.97 col_size>130: 1 -16 -8 -17 0 2 16 -27 -5 -35 0 0 33 0 0 -3
page_links>.027 focus>.4 body>.94 solo>.13: -84 25 -56 24 -30 5 10 24 -2 10 10 8 -4 -4 6 -4
before>.62 kind>7 review>.93 form>.079: 0 1 0 0 -21 -1 -8 -3 57 -24 3 3 4 -6 6 26
kind>6 header>1 repeat>0 before>.99: -15 -9 1 15 -11 -11 -22 16 -8 36 -15 -19 -2 0 -10 -4
hidden>.082 near_links>.087 solo>.13 page_links>.046: -17 -28 -4 -2 -28 7 0 7 -26 16 14 17 -13 4 -8 -7
article>0 main>.78 page_prices>0 stray_link>.57: -3 9 17 -1 0 -13 -1 3 72 -8 -6 -18 -2 18 -16 0
faq>.28 product>.041 page_main>.82 damping>.5: 0 -20 12 -13 -1 -5 -1 -3 -1 -25 34 7 26 3 11 0
page_product>.96 page_weight>7800 page_links>.027 page_weight>9900: 12 -13 -42 0 1 -2 12 -26 0 0 12 0 0 0 3 -34
main>1 col_size>130 damping>.5 h1_weight>0: 27 -12 0 0 -6 -22 0 0 -3 -22 24 -2 2 5 25 -28
page_links>.23 before>.41 h1_weight>770 near_share>.026: 9 -10 -1 16 18 -12 2 -19 6 -2 0 -6 6 -3 -6 -5
body>1 page_prices>.064 col_share>.94 solo>.63: 10 -2 -23 6 14 16 -1 -11 3 -16 9 14 9 22 0 9
kind>6 stray_link>.62 core_gap>.1 page_body>.23: -1 2 -25 24 7 6 35 8 -1 5 -23 7 -8 1 -15 27
col_size>45 stray_label>0 page_links>.073 col_mean>110: 10 22 7 3 3 -20 -5 2 -8 -4 -12 2 7 -11 -18 -11
caption>.1 body>1 page_body>.23 page_prices>.064: -2 8 -4 0 -25 7 -8 -16 0 -6 -21 10 -12 -6 -1 -20
before>.51 col_size>3 hidden>.082 article>.48: 11 1 2 6 -3 -8 -5 -7 3 -17 -20 -18 -1 -11 8 2
repeat>0 page_links>.27 siblings>.0079 page_main>0: 9 1 31 2 -4 -12 -2 -2 1 5 -7 5 4 -28 -7 -10
faq>.28 article>0 page_product>.96 page_prices>0: 0 33 19 -3 0 0 10 13 0 -12 3 2 0 0 25 -21
before>0 before>.72 page_links>.56 post>.15: -11 -9 0 0 -1 32 0 11 -19 3 0 -6 -5 -3 0 14
main>1 core_gap>0 core_gap>.15 col_length>.54: 1 4 -10 -25 0 0 6 -5 1 -7 9 13 0 0 34 -36
caption>.1 col_size>45 h1_weight>310 page_prices>.039: 9 1 0 12 -27 3 9 -16 -10 0 -8 -1 -21 -1 -4 8
col_mean>16 repeat>0 near_share>.013 page_main>0: 11 16 8 -5 -8 -2 1 -11 -9 2 -2 6 -7 1 -9 -22
summary>.99 col_size>7 kind>6 solo>.81: 2 3 -42 -1 -9 4 0 14 3 -14 -3 2 -6 -4 1 10
form>.91 comment>.15 core_climb>1 core_gap>.1: 37 -15 -15 2 -1 -14 1 -18 7 -12 -6 0 -4 46 -7 1
summary>.99 page_links>.027 faq>.41 kind>3: 0 -43 -28 24 -1 -8 -24 2 0 -8 2 14 -1 6 -1 -3
article>0 col_size>15 focus>.91 stray_link>.063: 0 2 0 -6 0 -2 0 17 -7 -5 30 2 1 -3 18 -12
col_length>.0044 caption>.1 kind>1 page_links>.073: 1 12 -4 -4 3 2 -5 9 -2 4 -7 2 3 -29 -13 0
hidden>.082 faq>.026 page_product>.59 page_prices>.0083: -4 11 -17 0 0 8 5 18 0 10 4 3 0 27 -4 -12
main>1 page_main>0 article>1 page_prices>0: 21 -7 -1 -8 0 -3 5 -32 0 -8 -1 11 -1 12 1 -16
summary>.99 length>89 before>.32 page_links>.073: 6 10 0 12 -1 2 -4 -10 8 -4 -17 7 -4 1 -33 0
h1_climb>4 col_size>1 main>.99 summary>.99: 4 -1 0 7 -1 0 -32 -1 -1 11 1 9 -7 -3 2 -28
near_links>.035 hidden>.082 page_prices>.25 article>1: -13 12 9 -7 -11 6 -24 3 -13 -2 2 1 5 1 3 9
stray_label>.97 article>0 siblings>.00052 before>.62: 19 0 -5 -7 -3 -1 3 -22 19 0 -2 2 -7 0 -3 -5
page_weight>35000 solo>.27 near_share>.0029 comment>.27: -8 0 -2 0 -5 0 27 0 12 -1 -7 -6 0 4 -1 -34
repeat>0 stray_label>.3 siblings>.27 col_length>.085: 1 -10 -3 16 10 6 -15 -4 1 -20 4 -9 0 -3 -26 0
form>.0019 focus>.95 h1_weight>1000 core_climb>0: -12 1 -1 2 -17 0 -8 14 -4 3 -1 1 0 -10 -1 -4
core_gap>.15 stray_label>.77 far_share>.11 col_size>9: -3 14 -10 10 -3 1 -12 8 0 -5 10 21 2 -12 -20 8
h1_weight>0 aside>.099 post>0 h1_climb>4: -1 31 -3 -2 18 -9 -14 2 -1 -1 0 0 -6 -9 2 -12
header>1 dialog>1 col_length>.085 page_weight>430: -9 -10 -12 -7 -20 -4 21 12 -20 -13 -5 3 -16 19 -4 -3
figure>.075 near_share>.013 col_length>.33 page_product>.9: 8 0 -30 2 16 10 0 -2 -4 -5 0 13 0 -8 0 -32
focus>.95 stray_link>.82 siblings>.93 kind>0: 2 11 -17 -11 1 5 -8 -11 -1 4 -8 3 -50 12 3 4
faq>.026 page_links>.027 faq>.28 h1_weight>35000: -11 -35 20 11 0 -1 0 -1 0 0 0 0 0 -20 0 17
page_links>.23 aside>1 focus>.8 page_main>.98: 8 -14 1 3 -7 -11 2 6 17 0 -4 -3 -5 -20 9 -18
body>1 near_share>0 product>.56 before>.51: 0 4 28 -15 -8 1 7 1 0 -17 19 5 -7 18 -2 -4
far_share>.00026 stray>.63 h1_weight>1200 article>.8: -5 6 -11 4 -7 -12 -16 -9 -10 0 -14 1 27 1 -11 6
col_mean>8.4 main>1 far_share>.97 page_prices>0: -17 5 -7 -16 6 -3 -3 6 -8 0 9 -1 4 5 -1 6
col_mean>76 page_body>.23 stray_link>0 stray>.26: -5 -2 1 10 6 2 -1 -18 7 -6 -4 -9 5 1 -1 -7
h1_climb>4 page_product>.9 col_size>25 h1_weight>3200: 0 -9 -4 17 3 13 -18 -13 -2 -11 23 0 3 -36 -26 0
page_body>.99 page_main>.98 article>.8 page_body>.65: 4 0 -17 0 -1 0 4 0 8 -6 -3 -8 1 -1 -12 9
form>.0019 near_share>.00033 col_size>130 page_main>.41: -5 5 -14 -2 0 0 0 -16 16 -5 -21 1 0 -8 0 25
kind>6 col_share>.0059 siblings>.017 kind>3: -3 0 9 0 6 0 -1 0 -3 7 -3 -7 -23 14 -1 -6
review>.46 focus>.4 page_main>0 article>.052: 0 -15 0 3 0 6 0 -3 2 15 12 -3 -8 -6 26 2
"""
