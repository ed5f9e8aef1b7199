<?xml version="1.0" encoding="UTF-8"?>
{# QTI 1.2, read by gems/plugins/qti_exporter in canvas-lms. It tells the kinds of feedback by
   their names, and gives full marks to every number that is listed, so no wrong one may be. #}
{% macro material(html) %}<material><mattext texttype="text/html">{{ "<div>" ~ html ~ "</div>" }}</mattext></material>{% endmacro %}
{% macro field(name, value) %}<qtimetadatafield><fieldlabel>{{ name }}</fieldlabel><fieldentry>{{ value }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro show(name) %}<displayfeedback feedbacktype="Response" linkrefid="{{ name }}"/>{% endmacro %}
{% macro feedback(name, html) %}<itemfeedback ident="{{ name }}"><flow_mat>{{ material(html) }}</flow_mat></itemfeedback>{% endmacro %}
{% macro equal(value) %}<varequal respident="response1">{{ value }}</varequal>{% endmacro %}
{% set full_marks %}<setvar action="Set" varname="SCORE">100</setvar>{% endset %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title }}">
<qtimetadata>{{ field("cc_maxattempts", 1) }}</qtimetadata>
<section ident="root_section">
{% for pool in pools %}
{% set group = ident ~ "_" ~ loop.index %}
<section ident="{{ group }}" title="{{ pool[0].id[:2] }} {{ pool[0].title }}">
  <selection_ordering><selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>1</points_per_item></selection_extension>
  </selection></selection_ordering>
  {% for question in pool %}
  {% set mistakes %}{% for answer in question.wrong if not question.options %}<p><strong>{{ _("If you answered {value}:", value=answer.short) }}</strong></p>{{ answer.reply | safe }}{% endfor %}{% endset %}
  <item ident="{{ group }}_{{ loop.index }}" title="{{ pool[0].id[:2] }}-{{ group.split('_')[-1] }}-{{ loop.index }}">
    <itemmetadata><qtimetadata>
      {{ field("question_type", "multiple_choice_question" if question.options else "numerical_question") }}
      {{ field("points_possible", 1) }}
    </qtimetadata></itemmetadata>
    <presentation>
      {{ material(question.on_screen("%24IMS-CC-FILEBASE%24/images")) }}
      {% if question.options %}
      <response_lid ident="response1" rcardinality="Single"><render_choice>
        {% for answer in question.options %}
        <response_label ident="{{ answer.value }}">{{ material(answer.option) }}</response_label>
        {% endfor %}
      </render_choice></response_lid>
      {% else %}
      <response_str ident="response1" rcardinality="Single">
        <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
      </response_str>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      {% if question.solution %}
      <respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ show("general_fb") }}</respcondition>
      {% endif %}
      {% for answer in question.options if answer.reply %}
      <respcondition continue="Yes"><conditionvar>{{ equal(answer.value) }}</conditionvar>{{ show(answer.value ~ "_fb") }}</respcondition>
      {% endfor %}
      {% for answer in question.right %}
      <respcondition continue="No">
        {% if question.options %}
        <conditionvar>{{ equal(answer.value) }}</conditionvar>
        {% else %}
        <conditionvar><or>
          {{ equal(answer.value) }}
          <and>
            <vargte respident="response1">{{ "{:f}".format(answer.value | exact - answer.tolerance | exact) }}</vargte>
            <varlte respident="response1">{{ "{:f}".format(answer.value | exact + answer.tolerance | exact) }}</varlte>
          </and>
        </or></conditionvar>
        {% endif %}
        {{ full_marks }}
      </respcondition>
      {% endfor %}
      {% if mistakes %}
      <respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ show("general_incorrect_fb") }}</respcondition>
      {% endif %}
    </resprocessing>
    {% if question.solution %}
    {{ feedback("general_fb", question.solution) }}
    {% endif %}
    {% if mistakes %}
    {{ feedback("general_incorrect_fb", "%s" % mistakes) }}
    {% endif %}
    {% for answer in question.options if answer.reply %}
    {{ feedback(answer.value ~ "_fb", answer.reply) }}
    {% endfor %}
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
